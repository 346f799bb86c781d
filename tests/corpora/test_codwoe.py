import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexsem import InputError
from lexsem.corpora.codwoe import read_codwoe, read_items, write_items
from lexsem.corpora.ledger import Ledger
from lexsem.records import EmbeddedGloss

ITEM = {"id": "en.train.1", "gloss": "A pet", "sgns": [0.5, 1], "counts": 3, "tags": ["a"]}


def write_json(path, items, encoding="utf-8"):
    path.parent.mkdir(exist_ok=True)
    path.write_text(json.dumps(items), encoding=encoding)
    return path


@given(st.text(), st.lists(st.floats(width=32, allow_nan=False, allow_infinity=False), min_size=1, max_size=5))
def test_write_items_round_trips_exactly(tmp_path_factory, gloss, numbers):
    path = tmp_path_factory.getbasetemp() / "round.json"
    write_items([EmbeddedGloss(name, gloss, {"sgns": np.float32(numbers)}) for name in "ab"], path)
    assert list(json.loads(path.read_text("ascii"))[1]) == ["id", "gloss", "sgns"]
    _, item = read_items(path)
    assert (item.gloss, item.vectors["sgns"].tolist()) == (gloss, numbers)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_read_items_parses_only_numeric_lists_as_vectors(tmp_path, encoding):
    [item] = read_items(write_json(tmp_path / "a.json", [ITEM], encoding))
    assert {kind: vector.tolist() for kind, vector in item.vectors.items()} == {"sgns": [0.5, 1]}


@pytest.mark.parametrize(
    ("second", "message"),
    [
        (ITEM, "duplicate of an earlier item"),
        (ITEM | {"id": "b", "sgns": [1]}, "sgns of 1 numbers, but the first"),
        (ITEM | {"id": "b", "sgns": [1, None]}, "finite numbers"),
        (ITEM | {"id": "b", "gloss": 3}, "gloss must be a string"),
        ({"gloss": "x"}, "'id' is missing"),
        ("text", "must be a JSON object"),
    ],
)
def test_read_items_reports_the_invalid_item(tmp_path, second, message):
    with pytest.raises(InputError, match=f"a.json, item 2: .*{message}"):
        read_items(write_json(tmp_path / "a.json", [ITEM, second]))


def test_read_items_reports_the_line_of_invalid_json(tmp_path):
    (tmp_path / "a.json").write_text('[\n{"id": }')
    with pytest.raises(InputError, match=r"a\.json.*line 2"):
        read_items(tmp_path / "a.json")


def test_read_codwoe_assigns_splits_and_prefers_the_complete_test_file(tmp_path):
    for name in ("train/fr.train", "train/fr.dev", "test/fr.test.defmod", "test/fr.test.defmod.complete", "en.dev"):
        write_json(tmp_path / f"{name}.json", [ITEM | {"id": name}])
    assert {item.split: item.id for item in read_codwoe(tmp_path, Ledger(), "fr", "defmod")} == {
        "train": "train/fr.train",
        "validation": "train/fr.dev",
        "test": "test/fr.test.defmod.complete",
    }
    with pytest.raises(InputError, match=r"no ru\.train\.json"):
        list(read_codwoe(tmp_path, Ledger(), "ru"))


@pytest.mark.parametrize(("language", "vector_kind_count"), [("en", 3), ("es", 2), ("fr", 3), ("it", 2), ("ru", 3)])
def test_read_codwoe_matches_the_published_trial_data(public_data, language, vector_kind_count):
    items = list(read_codwoe(public_data("codwoe-trial"), Ledger(), language))
    assert len(items) == 200
    assert [len(vector) for vector in items[0].vectors.values()] == [256] * vector_kind_count
