import socket
from pathlib import Path

import datasets
import pytest

from lexsem.corpora.ledger import Ledger
from lexsem.corpora.tables import read_table
from lexsem.errors import InputError


def read_rows(path, columns=None):
    rows = read_table(path, Ledger(), columns, required=("word",), optional=("pos", "split"))
    return [(row.get_text("word"), row.get_text("pos"), row.parse_split()) for row in rows]


def make_dataset(*words, **columns):
    return datasets.Dataset.from_dict({"word": list(words), **columns})


def test_read_table_converts_splits_and_class_labels(tmp_path):
    data = datasets.DatasetDict(train=make_dataset("a", "b", pos=[1, -1]), dev=make_dataset("c", pos=[0]))
    data.cast_column("pos", datasets.ClassLabel(names=["noun", "verb"])).save_to_disk(tmp_path)
    assert read_rows(tmp_path) == [("a", "verb", "train"), ("b", "", "train"), ("c", "noun", "validation")]


def test_read_table_assigns_no_split_to_undivided_dataset(tmp_path):
    make_dataset("a").save_to_disk(tmp_path)
    assert read_rows(tmp_path) == [("a", "", None)]


def test_read_table_prefers_split_column_to_single_split(tmp_path):
    datasets.DatasetDict(train=make_dataset("a", split=["test"])).save_to_disk(tmp_path)
    assert read_rows(tmp_path) == [("a", "", "test")]


@pytest.mark.parametrize(
    ("address", "expected"),
    [
        ("hf://me/words", ("me/words",)),
        ("hf://datasets/me/words/fr", ("me/words", "fr")),
        (Path("hf://me/words/fr"), ("me/words", "fr")),
    ],
)
def test_read_table_parses_hub_address(monkeypatch, address, expected):
    monkeypatch.setattr(datasets, "load_dataset", lambda *arguments: {"test": make_dataset(*arguments)})
    assert read_rows(address) == [(argument, "", "test") for argument in expected]


def test_read_table_makes_no_request_offline(monkeypatch):
    attempts = []

    def record_attempt(*arguments, **options):
        attempts.append(arguments)
        raise OSError("no network in tests")

    monkeypatch.setattr(socket, "getaddrinfo", record_attempt)
    monkeypatch.setattr(socket.socket, "connect", record_attempt)
    previous_value = datasets.config.HF_HUB_OFFLINE
    with pytest.raises(InputError, match="not in the cache, and LEXSEM_OFFLINE forbids downloads"):
        read_rows("hf://me/words")
    assert (attempts, datasets.config.HF_HUB_OFFLINE) == ([], previous_value)


@pytest.mark.parametrize(
    ("expected", "dropped_count"),
    [
        ({"training": "train", "validation_matched": "validation", "test_x": "test", "train_test": "test"}, 0),
        ({"train_r1": "train", "dev2": "validation", "holdout": "test", "unsupervised": "dropped"}, 1),
        ({"corpus": None}, 0),
        ({"seen": "test", "unseen": "test"}, 0),
    ],
)
def test_read_table_never_assigns_held_out_split_to_train(tmp_path, expected, dropped_count):
    datasets.DatasetDict({name: make_dataset(name) for name in expected}).save_to_disk(tmp_path)
    rows = read_table(tmp_path, ledger := Ledger(), required=("word",), optional=("split",))
    assert dict.fromkeys(expected, "dropped") | {row.get_text("word"): row.parse_split() for row in rows} == expected
    assert (ledger.read, ledger.dropped.total()) == (len(expected), dropped_count)
