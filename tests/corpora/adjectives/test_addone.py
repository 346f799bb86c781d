import pickle
from collections import Counter

import pytest

from lexsem import InputError
from lexsem.corpora.adjectives.addone import read_addone
from lexsem.corpora.ledger import Ledger

ROW = {"sentence1": "A cat sat .", "sentence2": "A black cat sat .", "position1": 1, "position2": 2, "label": "UNK"}


def read_rows(directory, *rows):
    (directory / "add_one.labels_and_positions.dev.pkl").write_bytes(pickle.dumps(list(rows)))
    return list(read_addone(directory, Ledger()))


def test_read_addone_labels_only_yes_as_entailment(tmp_path):
    pairs = read_rows(tmp_path, ROW, ROW | {"label": "NO"}, ROW | {"label": "YES"})
    assert [pair.label for pair in pairs] == [0, 0, 1]
    assert list(pairs[0].shown().values()) == ["validation.0", "A [[cat]] sat .", "A black [[cat]] sat .", "black"]


@pytest.mark.parametrize(("row", "message"), [(ROW | {"position2": 9}, "item 2: There is no token"), (print, "calls")])
def test_read_addone_rejects_an_invalid_row(tmp_path, row, message):
    with pytest.raises(InputError, match=message):
        read_rows(tmp_path, ROW, row)


def test_read_addone_matches_published_counts(public_data):
    pairs = list(read_addone(public_data("addone"), Ledger()))
    assert Counter(pair.split for pair in pairs) == {"train": 4481, "validation": 510, "test": 387}
    assert Counter(pair.split for pair in pairs if pair.label) == {"train": 1032, "validation": 127, "test": 57}
