import json
import subprocess
import sys

import numpy as np
import pytest
from scipy.stats import spearmanr

from lexsem.cli.config_sources import CONFIG_DIRECTORY

WORDS = ["bank", "river", "café", "été", "cream", "ice"]


@pytest.fixture(scope="module")
def pair_overrides(tmp_path_factory):
    path = tmp_path_factory.mktemp("pairs") / "pairs.csv"
    rows = [
        f"{word};the [[{word}]];[[{word}]] {suffix};{label}"
        for word in WORDS
        for label, suffix in enumerate(("is near", "à la"))
    ]
    path.write_text("\n".join(["id;text1;text2;Score", *rows]), encoding="utf-8")
    return ["data=pairs", f"data.path={path}", "data.columns.label=score"]


def compute_expected_score(experiment, rows):
    """Recomputes `score` from the rows of `predictions.jsonl`."""
    if experiment == "analogy":
        return np.mean([row["prediction"] in row["answers"] for row in rows])
    predicted, gold = (np.array([row[key] for row in rows]) for key in ("prediction", "label"))
    if experiment == "wic":
        return np.mean(predicted == gold)
    if experiment == "cosimlex":
        predicted_changes, gold_changes = predicted[1::2] - predicted[::2], gold[1::2] - gold[::2]
        return predicted_changes @ gold_changes / np.linalg.norm(predicted_changes) / np.linalg.norm(gold_changes)
    return spearmanr(predicted, gold).statistic


@pytest.mark.parametrize("experiment", ["usim", "wic", "cosimlex", "word_similarity", "sentence_similarity", "analogy"])
def test_study_scores_user_file(lexsem, tiny_model, pair_overrides, tmp_path, experiment):
    data_overrides, expected_row_count = pair_overrides, 12
    if experiment == "analogy":
        (tmp_path / "questions.txt").write_text(": food\nice cream river bank\nbank river cream ice\n")
        data_overrides, expected_row_count = ["data=analogy-fr", f"data.path={tmp_path}/questions.txt"], 2
    directory = tmp_path / "run"
    lexsem(
        "evaluate",
        f"experiment={experiment}",
        f"encoder.name={tiny_model()}",
        *data_overrides,
        "logger.mode=disabled",
        f"hydra.run.dir={directory}",
    )
    metrics = json.loads((directory / "metrics.json").read_text())
    rows = list(map(json.loads, (directory / "predictions.jsonl").read_text(encoding="utf-8").splitlines()))
    assert len(rows) == expected_row_count
    assert -1 <= metrics["score"] <= 1
    assert metrics["score"] == pytest.approx(compute_expected_score(experiment, rows))
    # At layer 0, both contexts give a word the same cosine, so CoSimLex's correlations are undefined.
    expected_layers = {1, 2, 3} if experiment == "cosimlex" else {0, 1, 2, 3}
    assert {int(key.rpartition("_")[2]) for key in metrics if "_layer_" in key} == expected_layers
    assert "by layer" in (directory / "report.html").read_text(encoding="utf-8")


def test_static_vector_study_counts_missing_words_without_importing_torch(pair_overrides, tmp_path):
    """Needs a new interpreter, since other tests import torch into this one."""
    (tmp_path / "glove.txt").write_text("the 1 0\nis 0 1\nla 1 1\n")
    command = [
        CONFIG_DIRECTORY.parent / "evaluate.py",
        "experiment=wic",
        "encoder=static",
        f"encoder.name={tmp_path}/glove.txt",
        "encoder.scope=window_without_target",
        "encoder.window=1",
        *pair_overrides,
        f"hydra.run.dir={tmp_path}/run",
    ]
    process = subprocess.run([sys.executable, "-X", "importtime", *command], capture_output=True, text=True, check=True)
    assert "6 usages without a vector" in process.stdout
    assert " torch\n" not in process.stderr
