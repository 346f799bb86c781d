import csv
import json
from datetime import date
from types import SimpleNamespace

import pytest
from openpyxl import Workbook, load_workbook

from lexsem.cli.arguments import call_command
from lexsem.cli.predict import run_command
from lexsem.errors import InputError
from lexsem.models.protocols import Candidate

TABLE = """word,example,group
bank,bank 1,1990
ice,ice 2,1990
bank,bank 3,2020
,,1990
bank,bank 4,
bank,bank 5,
bank,bank 6,1990
"""


class FakeModel:
    """Drafts the concatenated texts of a group, and has no draft for the word "none"."""

    language = "en"

    def define(self, usages):
        return [f"defined {usage.text}" for usage in usages]

    def generate_candidates(self, groups, k=3):
        texts = ["+".join(usage.text for usage in group) if isinstance(group, list) else group.text for group in groups]
        return [[] if text == "none" else [Candidate(text, 2 / 3), Candidate("a; b", 0.25)][:k] for text in texts]


@pytest.fixture
def predict(monkeypatch, tmp_path, capsys):
    """Runs the command with `FakeModel` in chunks of two rows, and returns the printed rows and the summary."""
    checkpoint = SimpleNamespace(model_config={}, config={})
    monkeypatch.setattr("lexsem.runner.predictors.Checkpoint.read", lambda _: checkpoint)
    monkeypatch.setattr("lexsem.runner.predictors.restore_model", lambda *_: FakeModel())
    monkeypatch.setattr("lexsem.cli.predict.require_checkpoint_file", lambda _: None)
    monkeypatch.setattr("lexsem.runner.prediction._CHUNK_SIZE", 2)
    monkeypatch.chdir(tmp_path)
    (tmp_path / "in.csv").write_text(TABLE)

    def run_predict(*arguments):
        call_command("predict", run_command, ["ckpt=fake.ckpt", *arguments])
        captured = capsys.readouterr()
        return list(map(json.loads, captured.out.splitlines())), captured.err

    return run_predict


def test_rows_of_one_word_and_group_share_candidates_across_chunks(predict):
    rows, summary = predict("input=in.csv", "k=2")
    expected = ["bank 1+bank 6", "ice 2", "bank 3", None, "bank 4", "bank 5", "bank 1+bank 6"]
    assert [row["definition"] for row in rows] == expected
    assert rows[3]["status"] == "empty word"
    assert "2 rows pooled by word and group" in summary


def test_group_is_only_copied_without_k_or_with_pool_false(predict):
    rows, _ = predict("input=in.csv")
    assert list(rows[0]) == ["word", "example", "group", "id", "definition", "status"]
    assert (rows[0]["definition"], rows[-1]["definition"]) == ("defined bank 1", "defined bank 6")
    rows, _ = predict("input=in.csv", "k=1", "pool=false")
    assert (rows[0]["definition"], rows[-1]["definition"]) == ("bank 1", "bank 6")


def test_each_candidate_has_its_own_columns(predict, tmp_path):
    (tmp_path / "in.csv").write_text("word,confidence\nbank,high\nnone,low\n")
    predict("input=in.csv", "k=3", "output=out.csv")
    header, *rows = csv.reader((tmp_path / "out.csv").read_text(encoding="utf-8-sig").splitlines())
    assert header[:4] == ["word", "input_confidence", "id", "example"]
    assert header[4:-1] == ["definition", "confidence", "definition_2", "confidence_2", "definition_3", "confidence_3"]
    assert [row[4:] for row in rows] == [
        ["bank", "0.6667", "a; b", "0.25", "", "", ""],
        [*[""] * 6, "no gloss generated"],
    ]


def test_workbook_has_dates_as_groups_and_numbers_as_confidences(predict, tmp_path):
    workbook = Workbook()
    workbook.active.append(["word", "example", "Period"])
    for index, year in enumerate([1990, 2020, 1990]):
        workbook.active.append(["bank", f"bank {index}", date(year, 1, 1)])
    workbook.save(tmp_path / "in.xlsx")
    predict("input=in.xlsx", "k=1", "columns.group=Period", "output=out.xlsx")
    _, *rows = load_workbook(tmp_path / "out.xlsx").active.values
    assert [row[-3:-1] for row in rows] == [("bank 0+bank 2", 0.6667), ("bank 1", 0.6667), ("bank 0+bank 2", 0.6667)]


def test_predict_rejects_too_many_candidates(predict):
    with pytest.raises(InputError, match="k is 21"):
        predict("word=bank", "k=21")


def test_empty_gloss_is_counted(predict, monkeypatch):
    monkeypatch.setattr(FakeModel, "define", lambda _self, usages: [""] * len(usages))
    rows, summary = predict("input=in.csv")
    assert rows[0]["definition"] == ""
    assert "6 rows whose definition is empty" in summary
