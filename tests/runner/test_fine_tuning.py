import csv
import json

import numpy as np
import pytest
from transformers import AutoModel

from lexsem import Encoder, InputError, load
from tests import toy
from tests.small_settings import BY_NAME

PAIRS = list(toy.iterate_pairs())


def read_metrics(directory):
    return json.loads((directory / "metrics.json").read_text())


def read_predictions(directory):
    return [json.loads(line) for line in (directory / "predictions.jsonl").read_text(encoding="utf-8").splitlines()]


@pytest.fixture(scope="module")
def train(lexsem, tiny_model, tmp_path_factory):
    def run(experiment, *settings):
        directory = tmp_path_factory.mktemp(experiment)
        rows = [pair.shown() | {"label": pair.label, "split": pair.split} for pair in PAIRS]
        if experiment.startswith("prototypicality"):
            rows = [row | {"fold": "" if row["split"] == "validation" else int(row["id"]) % 3} for row in rows]
        with (directory / "pairs.csv").open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([list(rows[0]), *(row.values() for row in rows)])
        data = ["data=pairs", f"data.path={directory}/pairs.csv", f"model.name={tiny_model()}"]
        overrides = [
            "model.optimization.lr=3e-3",
            "model.frozen_layers=null",
            "trainer.accelerator=cpu",
            "logger.mode=disabled",
        ]
        lexsem("train", f"experiment={experiment}", *data, *overrides, *settings, f"hydra.run.dir={directory}/run")
        return directory / "run"

    return run


@pytest.fixture(scope="module")
def run(train):
    return train(
        "wic_cosdist", "trainer.max_epochs=12", "trainer.val_check_interval=1.0", "callbacks.early_stopping=null"
    )


def test_checkpoint_stores_the_calibrated_threshold(run):
    model = load(run / "checkpoints/best.ckpt")
    test, validation = ([pair for pair in PAIRS if pair.split == split] for split in ("test", "validation"))
    comparisons = model.compare([(pair.first, pair.second) for pair in test])
    assert [list(comparison) for comparison in comparisons] == [
        [line["prediction"], line["score"]] for line in read_predictions(run)
    ]
    assert model.head.threshold != 0.5
    correct_mask = [
        comparison.label == pair.label for comparison, pair in zip(model.compare(validation), validation, strict=True)
    ]
    assert np.mean(correct_mask) == pytest.approx(read_metrics(run)["validation_accuracy"])


def test_evaluate_reproduces_the_predictions(lexsem, run, tmp_path):
    lexsem("evaluate", f"ckpt={run}/checkpoints/best.ckpt", "logger.mode=disabled", f"hydra.run.dir={tmp_path}")
    assert read_predictions(tmp_path) == read_predictions(run)


def test_checkpoint_and_export_are_the_same_encoder(lexsem, run, tiny_model, tmp_path):
    best, usages = run / "checkpoints/best.ckpt", [pair.second for pair in PAIRS[:5]]
    load(best).export(tmp_path / "model")
    assert not AutoModel.from_pretrained(tmp_path / "model", output_loading_info=True)[1]["missing_keys"]
    tuned, exported, frozen = (Encoder(name).embed(usages) for name in (best, tmp_path / "model", tiny_model()))
    np.testing.assert_array_equal(tuned, exported)
    assert not np.allclose(tuned, frozen, atol=0.01)
    data = ["data=pairs", f"data.path={run.parent}/pairs.csv"]
    lexsem(
        "evaluate", "experiment=wic", *data, f"encoder.name={best}", "logger.mode=disabled", f"hydra.run.dir={tmp_path}"
    )
    assert read_metrics(tmp_path)["test_items"] == 16


def test_no_model_takes_kernels_from_the_hub(run, tiny_model):
    for name in (tiny_model(), run / "checkpoints/best.ckpt"):
        assert not Encoder(name).pretrained.load_body().use_kernels


def test_definition_checkpoint_is_rejected_as_an_encoder(tiny_run):
    with pytest.raises(InputError, match=r"definition.*no Transformer"):
        Encoder(tiny_run("definitions") / "checkpoints/best.ckpt")


def test_a_classifier_learns_and_addone_scores_f1(train):
    length = ["trainer.max_epochs=25", "trainer.val_check_interval=1.0", "callbacks.early_stopping=null"]
    metrics = read_metrics(train("addone", "model.head=tok", *length))
    assert metrics["score"] == metrics["f1"] == 1


def test_cross_validation_tests_each_pair_once_in_input_order(train):
    run = train("prototypicality_finetune", "trainer.max_epochs=1")
    rows = read_predictions(run)
    assert [line["id"] for line in rows] == [pair.id for pair in PAIRS if pair.split != "validation"]
    assert all(line["fold"] == int(line["id"]) % 3 for line in rows)
    assert read_metrics(run)["score"] == np.mean([line["label"] == line["prediction"] for line in rows])
    assert [read_metrics(run / f"fold-{fold}")["train_items"] for fold in range(3)] == [48] * 3
    assert len(load(run / "checkpoints/best.ckpt").compare(PAIRS[:2])) == 2


def test_cross_validation_counts_a_validation_pair_once(train):
    rows = read_predictions(train("prototypicality_finetune", "debug=quick", "evaluation.split=validation"))
    assert sorted(line["id"] for line in rows) == sorted(pair.id for pair in PAIRS if pair.split == "validation")
    assert {line["fold"] for line in rows} == {0, 1, 2}


@pytest.mark.parametrize("setting", ["evaluation.split=dev", "evaluation.score=recall"])
def test_invalid_evaluation_is_rejected_before_training(train, setting):
    with pytest.raises(SystemExit, match=r"evaluation\.s.* one of"):
        train("wic_cosdist", setting)


@pytest.mark.parametrize("name", ["wic_classif", "wic_best"])
def test_wic_experiments_predict_in_input_order(train, name):
    assert [line["label"] for line in read_predictions(train(name, "debug=quick"))] == [1] * 4 + [0] * 4 + [1] * 4 + [
        0
    ] * 4


@pytest.mark.parametrize(
    ("name", "classes"), [("coinco_usim_cosdist", 2), ("paraphrase_classif", 2), ("substitutes_classif", 3)]
)
def test_pairing_is_repeated_for_a_checkpoint(lexsem, files, tiny_model, tmp_path, monkeypatch, name, classes):
    monkeypatch.chdir(files)
    settings = BY_NAME[name].format(bert=tiny_model()).split()
    lexsem("train", f"experiment={name}", *settings, "debug=quick", f"hydra.run.dir={tmp_path}/run")
    lexsem(
        "evaluate",
        f"ckpt={tmp_path}/run/checkpoints/best.ckpt",
        "logger.mode=disabled",
        f"hydra.run.dir={tmp_path}/again",
    )
    assert {line["label"] for line in read_predictions(tmp_path / "run")} == set(range(classes))
    assert read_predictions(tmp_path / "again") == read_predictions(tmp_path / "run")
