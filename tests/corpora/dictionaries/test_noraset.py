from collections import Counter

import pytest

from lexsem.corpora.dictionaries.noraset import read_noraset
from lexsem.corpora.ledger import Ledger
from lexsem.errors import InputError
from lexsem.records import Entry


def test_read_noraset_assigns_splits_by_file_name(tmp_path):
    (tmp_path / "train.txt").write_text("mop\tv. t.\tgcide\tto wipe , as a floor\nmop\tn\twordnet\t\n")
    (tmp_path / "valid.txt").write_text("damp\ts\twordnet\ta little wet\nah\t?\tgcide\ta cry\n")
    ledger = Ledger()
    assert list(read_noraset(tmp_path, ledger)) == [
        Entry("mop", "to wipe , as a floor", pos="verb", split="train"),
        Entry("damp", "a little wet", pos="adjective", split="validation"),
        Entry("ah", "a cry", split="validation"),
    ]
    assert (ledger.read, ledger.dropped) == (4, {"no definition": 1})


def test_read_noraset_reports_the_line_with_missing_fields(tmp_path):
    (tmp_path / "test.txt").write_text("mop\tto wipe\n")
    with pytest.raises(InputError, match=r"test\.txt, line 1: Expected 4 fields"):
        list(read_noraset(tmp_path, Ledger()))


def test_read_noraset_matches_published_counts(public_data):
    entries = list(read_noraset(public_data("noraset"), Ledger()))
    counts = Counter(entry.split for entry in entries)
    assert (counts["validation"], counts["test"]) == (8_087, 8_352)
    assert all(entry.pos for entry in entries if entry.split != "train")
