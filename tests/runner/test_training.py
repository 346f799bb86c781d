import json
import math
import shutil
import struct
import subprocess
import sys

import pytest
import torch
from wandb.proto.wandb_internal_pb2 import Record

from lexsem import Usage, load
from tests import toy

LOG_BLOCK_SIZE, LOG_HEADER_SIZE = 32768, 7
FIRST_FRAGMENT_TYPE = 2  # Type 1 is a whole record, and types 3 and 4 continue one.


def read_json(path):
    return json.loads(path.read_text(encoding="utf-8"))


def read_predictions(directory):
    return [json.loads(line) for line in (directory / "predictions.jsonl").read_text(encoding="utf-8").splitlines()]


def read_wandb_records(directory):
    """Parses an offline W&B run, which is a LevelDB log: blocks of record fragments that each have a header."""
    [path] = directory.glob("wandb/offline-run-*/*.wandb")
    log, offset, records = path.read_bytes(), LOG_HEADER_SIZE, []
    while offset < len(log):
        if -offset % LOG_BLOCK_SIZE < LOG_HEADER_SIZE:
            offset += -offset % LOG_BLOCK_SIZE
        _, length, fragment_type = struct.unpack_from("<IHB", log, offset)
        offset += LOG_HEADER_SIZE
        fragment = log[offset : offset + length]
        records.append(fragment if fragment_type <= FIRST_FRAGMENT_TYPE else records.pop() + fragment)
        offset += length
    return [Record.FromString(record) for record in records]


def compute_perplexity(rows):
    return math.exp(sum(row["nats"] for row in rows) / sum(row["tokens"] for row in rows))


@pytest.fixture(scope="module")
def run_directory(lexsem, tiny, tmp_path_factory):
    directory = tmp_path_factory.mktemp("run")
    lexsem("train", "experiment=defmod_fr", *tiny, "trainer.max_steps=350", f"hydra.run.dir={directory}")
    return directory


def test_trained_model_defines_unseen_words(run_directory):
    metrics = read_json(run_directory / "metrics.json")
    assert metrics["score"] == metrics["perplexity"] < 1.1
    assert metrics["perplexity_rise"] > 0.3
    assert metrics["bleu"] > 90
    model = load(run_directory / "checkpoints/best.ckpt")
    usages = [Usage.whole("tutututuette"), Usage("Voici le lilimoeur du jour", 9, 18)]
    assert model.define(["tutututuette", usages[1]]) == [toy.GLOSSES["ette"], toy.GLOSSES["eur"]]
    scores = model.score_senses(usages, [list(toy.GLOSSES.values())] * 2)
    assert [list(toy.GLOSSES)[usage_scores.argmax()] for usage_scores in scores] == ["ette", "eur"]


def test_train_writes_run_directory(run_directory):
    words = [row["word"] for row in read_predictions(run_directory)]
    assert words == [entry.word for entry in toy.build_entries() if entry.word in words]
    assert len(words) == read_json(run_directory / "metrics.json")["test_items"]
    record = read_json(run_directory / "run.json")
    assert (record["data"]["read"], list(record["data"]["checksums"])) == (192, ["mine.csv"])
    assert record["config"]["trainer"]["max_steps"] == 350
    assert record["intervals"]["bleu"][0] > 50
    assert "Learning curve" in (run_directory / "report.html").read_text(encoding="utf-8")
    best, last = (
        torch.load(run_directory / f"checkpoints/{name}.ckpt", weights_only=True) for name in ("best", "last")
    )
    assert best["lexsem"]["format"] == last["lexsem"]["format"] == 4
    assert last["global_step"] == 350


def test_train_logs_config_curves_and_samples_to_wandb(run_directory):
    records = read_wandb_records(run_directory)
    logged_keys = {item.key or item.nested_key[0] for record in records for item in record.history.item}
    assert {"train/loss", "validation/perplexity", "Random samples"} <= logged_keys
    assert "model" in {item.key for record in records for item in record.run.config.update}


def test_evaluate_reproduces_metrics_from_checkpoint(lexsem, run_directory, tmp_path, monkeypatch, capsys):
    shutil.copy(run_directory / "checkpoints/best.ckpt", tmp_path)
    monkeypatch.chdir(tmp_path)
    lexsem("evaluate", "ckpt=best.ckpt", "logger.mode=disabled")
    [output_directory] = tmp_path.glob("runs/evaluate/*")
    expected_metrics = read_json(run_directory / "metrics.json")
    del expected_metrics["validation_perplexity"]
    assert read_json(output_directory / "metrics.json") == expected_metrics
    assert read_predictions(output_directory) == read_predictions(run_directory)
    output = capsys.readouterr().out
    assert all(text in output for text in ("Perplexity (score)", "Random samples", str(output_directory)))


def test_evaluate_rejects_changed_data_unless_specified(lexsem, run_directory, dictionary, tmp_path):
    checkpoint_path = run_directory / "checkpoints/best.ckpt"
    command = ["evaluate", f"ckpt={checkpoint_path}", "logger.mode=disabled", f"hydra.run.dir={tmp_path}"]
    original_content = dictionary.read_bytes()
    try:
        dictionary.write_bytes(original_content + b"neuf,Nouveau.,\r\n")
        with pytest.raises(SystemExit, match="has changed since"):
            lexsem(*command)
        lexsem(*command, "data=dictionary", f"data.path={dictionary}", "+model.generation.max_tokens=1")
    finally:
        dictionary.write_bytes(original_content)
    assert {len(row["prediction"].split()) for row in read_predictions(tmp_path)} == {1}


def test_train_rejects_directory_of_another_run(lexsem, run_directory, tiny):
    original_record = (run_directory / "run.json").read_bytes()
    with pytest.raises(SystemExit, match="another run"):
        lexsem("train", "experiment=defmod_fr", *tiny, f"hydra.run.dir={run_directory}")
    assert (run_directory / "run.json").read_bytes() == original_record


def test_sweep_logs_each_job_as_wandb_run_in_one_group(lexsem, tiny, tmp_path):
    overrides = ["model.marking=add,select,none", "trainer.max_steps=2", "evaluation.judge=null"]
    lexsem("train", "-m", "experiment=defmod_fr", *tiny, *overrides, f"hydra.sweep.dir={tmp_path}")
    runs = [
        next(record.run for record in read_wandb_records(tmp_path / job) if record.HasField("run")) for job in "012"
    ]
    assert len({run.run_id for run in runs}) == 3
    assert len({run.run_group for run in runs} - {""}) == 1


def test_seed_determines_score(lexsem, tiny, tmp_path):
    overrides = ["seed=0,0,1", "datamodule.split_seed=0", "debug=quick", "evaluation.judge=null"]
    lexsem("train", "-m", "experiment=defmod_fr", *tiny, *overrides, f"hydra.sweep.dir={tmp_path}")
    score, repeated_score, other_score = (read_json(tmp_path / job / "metrics.json")["score"] for job in "012")
    assert score == repeated_score != other_score


@pytest.mark.parametrize("name", ["defmod_fr", "defmod_en"])
def test_experiment_with_source_vectors_reports_perplexity_of_predictions(lexsem, tiny, tmp_path, name):
    overrides = ["debug=quick", "model.source_vectors=random", f"hydra.run.dir={tmp_path}"]
    lexsem("train", f"experiment={name}", *tiny, *overrides)
    score = read_json(tmp_path / "metrics.json")["score"]
    assert score == pytest.approx(compute_perplexity(read_predictions(tmp_path)))
    assert 1 < score < 1000


@pytest.mark.parametrize("preset", ["mickus_4_2", "mickus_4_3"])
def test_preset_logs_unsmoothed_validation_perplexity(lexsem, tiny, tmp_path, preset):
    overrides = [f"preset={preset}", "debug=quick", "model.source_vectors=random", "datamodule.shared_glosses=true"]
    evaluation = ["evaluation.split=validation", "evaluation.judge=null", "trainer.precision=32-true"]
    lexsem("train", "experiment=defmod_fr", *tiny, *overrides, *evaluation, f"hydra.run.dir={tmp_path}")
    perplexity = read_json(tmp_path / "metrics.json")["validation_perplexity"]
    assert perplexity == pytest.approx(compute_perplexity(read_predictions(tmp_path)), rel=1e-4)
    assert 1 < perplexity < 1000


def test_config_and_inference_defer_heavy_imports(run_directory):
    """Only a new interpreter shows what is imported."""
    code = (
        "import sys, lexsem, lexsem.models.definitions.config; print('torch' in sys.modules); "
        "lexsem.load(sys.argv[1]).define(['mot']); print('pytorch_lightning' in sys.modules)"
    )
    command = [sys.executable, "-c", code, run_directory / "checkpoints/best.ckpt"]
    assert subprocess.run(command, capture_output=True, text=True, check=True).stdout == "False\nFalse\n"
