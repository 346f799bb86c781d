"""The leak rule through the commands."""

import csv
import json
import shutil
from pathlib import Path

import pytest
import yaml

from lexsem import load
from lexsem.cli.config_sources import CONFIG_DIRECTORY
from tests import toy


def write_csv(path, rows):
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([list(rows[0]), *(row.values() for row in rows)])
    return path


def read_predictions(directory):
    return [json.loads(line) for line in (directory / "predictions.jsonl").read_text(encoding="utf-8").splitlines()]


@pytest.fixture
def evaluate(lexsem, tmp_path_factory):
    """Returns the metrics, predictions and dropped rows of `lexsem evaluate`."""

    def run(*overrides):
        directory = tmp_path_factory.mktemp("evaluation")
        lexsem("evaluate", *overrides, "logger.mode=disabled", f"hydra.run.dir={directory}")
        metrics, record = (json.loads((directory / name).read_bytes()) for name in ("metrics.json", "run.json"))
        return metrics, read_predictions(directory), record["data"]

    return run


@pytest.fixture(scope="module")
def definition_checkpoint(tiny_run):
    return tiny_run("definitions") / "checkpoints" / "best.ckpt"


@pytest.fixture(scope="module")
def dictionaries(tmp_path_factory):
    """Tables of test rows only: two words that the tiny model trained on, two new words, and all four."""
    trained_rows = [
        {"id": f"old{index}", "word": word, "gloss": "Celui qui chante.", "split": "test"}
        for index, word in enumerate(["Babaeur", "bamoeur"])
    ]
    new_rows = [row | {"id": f"new{index}", "word": f"vuvu{index}"} for index, row in enumerate(trained_rows)]
    directory = tmp_path_factory.mktemp("dictionaries")
    tables = {"trained": trained_rows, "new": new_rows, "mixed": trained_rows + new_rows}
    return {
        name: ["data=dictionary", f"data.path={write_csv(directory / f'{name}.csv', rows)}"]
        for name, rows in tables.items()
    }


def test_overlap_is_counted_and_left_out_of_the_score(evaluate, definition_checkpoint, dictionaries):
    metrics, predictions, ledger = evaluate(f"ckpt={definition_checkpoint}", *dictionaries["mixed"])
    expected, _, _ = evaluate(f"ckpt={definition_checkpoint}", *dictionaries["new"])
    assert (metrics["overlap_items"], expected["overlap_items"], metrics["gloss_in_training"]) == (2, 0, 1)
    assert metrics["score"] == pytest.approx(expected["score"]) != metrics["score_with_overlap"]
    assert [row["id"] for row in predictions] == ["new0", "new1"]
    assert ledger["dropped"] == {"test items whose headword the model trained on": 2}

    official, predictions, _ = evaluate(
        f"ckpt={definition_checkpoint}", *dictionaries["mixed"], "+datamodule.official_splits=true"
    )
    assert (official["score"], official["score_without_overlap"]) == (metrics["score_with_overlap"], metrics["score"])
    assert [row["overlap"] for row in predictions] == ["headword", "headword", None, None]


def test_score_is_undefined_if_every_item_overlaps(evaluate, definition_checkpoint, dictionaries):
    metrics, _, _ = evaluate(f"ckpt={definition_checkpoint}", *dictionaries["trained"])
    assert ("score" in metrics, metrics["overlap_items"], metrics["test_items_with_overlap"]) == (False, 2, 2)


@pytest.mark.parametrize(("data_exists", "expected_count"), [(True, 2), (False, None)])
def test_format_2_digests_are_recomputed(evaluate, dictionaries, tmp_path, monkeypatch, data_exists, expected_count):
    stored_directory = Path(__file__).parents[1] / "stored" / "0.4.0"
    shutil.copy(stored_directory / "checkpoints" / "definer.ckpt", tmp_path / "old.ckpt")
    monkeypatch.chdir(stored_directory if data_exists else tmp_path)  # The stored config has a relative path.
    metrics, _, ledger = evaluate(f"ckpt={tmp_path / 'old.ckpt'}", *dictionaries["mixed"])
    assert metrics.get("overlap_items") == expected_count
    assert any("overlap with this data is unknown" in note for note in ledger["notes"]) != data_exists


@pytest.mark.parametrize("kind", ["reverse", "probes", "characters", "context2vec"])
def test_another_split_seed_scores_no_training_item(evaluate, tiny_run, kind):
    checkpoint = tiny_run(kind) / "checkpoints" / "best.ckpt"
    metrics, predictions, _ = evaluate(f"ckpt={checkpoint}", "+datamodule.split_seed=1")
    held_out = read_predictions(tiny_run(kind)) + evaluate(f"ckpt={checkpoint}", "+evaluation.split=validation")[1]
    key = "word" if "word" in held_out[0] else "text"
    assert metrics["overlap_items"] > 0
    assert {row[key] for row in predictions} <= {row[key] for row in held_out}


@pytest.fixture(scope="module")
def all_pairs_as_test(tmp_path_factory):
    rows = [pair.shown() | {"label": pair.label, "split": "test"} for pair in toy.iterate_pairs()]
    return ["data=pairs", f"data.path={write_csv(tmp_path_factory.mktemp('pairs') / 'pairs.csv', rows)}"]


@pytest.mark.parametrize("subject", ["ckpt={}", "experiment=usim encoder.name={}"])
def test_trained_pairs_are_not_scored(evaluate, tiny_run, all_pairs_as_test, subject):
    checkpoint = tiny_run("pairs") / "checkpoints" / "best.ckpt"
    _, predictions, ledger = evaluate(*subject.format(checkpoint).split(), *all_pairs_as_test)
    assert [row["id"] for row in predictions] == [pair.id for pair in toy.iterate_pairs() if pair.split != "train"]
    assert sum(ledger["dropped"].values()) == 56


def test_an_exported_encoder_is_not_scored_on_trained_pairs(evaluate, tiny_run, all_pairs_as_test, tmp_path):
    load(tiny_run("pairs") / "checkpoints" / "best.ckpt").export(tmp_path)
    _, _, ledger = evaluate("experiment=usim", f"encoder.name={tmp_path}", *all_pairs_as_test)
    assert ledger["dropped"] == {"pairs that the encoder trained on": 56}


def test_a_model_inherits_the_digests_of_its_initial_checkpoint(lexsem, tiny_run, tmp_path):
    swapped_splits = {"train": "test", "test": "train", "validation": "validation"}
    rows = [pair.shown() | {"label": pair.label, "split": swapped_splits[pair.split]} for pair in toy.iterate_pairs()]
    lexsem(
        *("train", "experiment=wic_cosdist", "data=pairs", f"data.path={write_csv(tmp_path / 'pairs.csv', rows)}"),
        f"model.name={tiny_run('pairs') / 'checkpoints' / 'best.ckpt'}",
        *("trainer.max_steps=1", "trainer.accelerator=cpu", "logger.mode=disabled", f"hydra.run.dir={tmp_path}/run"),
    )
    assert json.loads((tmp_path / "run" / "metrics.json").read_bytes())["overlap_items"] == 56


def test_a_study_fits_on_no_test_pair(evaluate, tmp_path):
    rows = [pair.shown() | {"label": pair.label, "split": pair.split} for pair in toy.iterate_pairs()]
    rows += [row | {"split": "train"} for row in rows if row["split"] == "test"]
    path = write_csv(tmp_path / "pairs.csv", rows)
    _, _, ledger = evaluate("experiment=wic", "encoder.name=random", "data=pairs", f"data.path={path}")
    assert ledger["dropped"] == {"training items with the pair of a validation or test item": 16}


def test_seed_does_not_change_the_test_set(tiny_run):
    first, second = (read_predictions(tiny_run("definitions", *overrides)) for overrides in ((), ("seed=1",)))
    assert [row["word"] for row in first] == [row["word"] for row in second]


def test_every_datamodule_has_a_fixed_split_seed():
    configs = [yaml.safe_load(path.read_bytes()) for path in (CONFIG_DIRECTORY / "datamodule").glob("*.yaml")]
    assert {config["split_seed"] for config in configs if "defaults" not in config} == {0}


@pytest.mark.parametrize(("shot_count", "has_overlap"), [(0, False), (1, True)])
def test_untrained_language_model_overlaps_only_through_its_shots(evaluate, tiny_run, shot_count, has_overlap):
    directory = tiny_run("language_model", "trainer.max_steps=0", f"model.prompt.shots={shot_count}")
    metrics, _, _ = evaluate(f"ckpt={directory}/checkpoints/best.ckpt", "+datamodule.split_seed=1")
    assert (metrics["overlap_items"] > 0) == has_overlap
