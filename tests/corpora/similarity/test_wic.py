from collections import Counter

import pytest

from lexsem.corpora.ledger import Ledger
from lexsem.corpora.similarity.wic import read_wic
from lexsem.errors import InputError
from lexsem.records import Usage, UsagePair


def write_dev_split(directory, gold, indices="1-0"):
    (directory / "dev").mkdir()
    (directory / "dev/dev.data.txt").write_text(f"mop\tN\t{indices}\tA mop .\tMops drip .\n")
    (directory / "dev/dev.gold.txt").write_text(gold)


@pytest.mark.parametrize(("gold", "label"), [("T\n", 1), ("F\n", 0)])
def test_read_wic_converts_token_indices_to_spans(tmp_path, gold, label):
    write_dev_split(tmp_path, gold)
    ledger = Ledger()
    first, second = Usage("A mop .", 2, 5, "mop"), Usage("Mops drip .", 0, 4, "mop")
    assert list(read_wic(tmp_path, ledger)) == [UsagePair(first, second, label, "dev.0", "validation")]
    assert ledger.read == 1


@pytest.mark.parametrize(
    ("gold", "indices", "message"),
    [
        ("T\nF\n", "1-0", "has 1 pairs, but .* has 2 labels"),
        ("yes\n", "1-0", r"gold\.txt, line 1: The label 'yes' is not one of: T, F"),
        ("T\n", "1:0", r"data\.txt, line 1: The index '1:0'"),
    ],
)
def test_read_wic_reports_the_malformed_file(tmp_path, gold, indices, message):
    write_dev_split(tmp_path, gold, indices)
    with pytest.raises(InputError, match=message):
        list(read_wic(tmp_path, Ledger()))


def test_read_wic_matches_published_counts(public_data):
    pairs = list(read_wic(public_data("wic"), Ledger()))
    assert Counter(pair.split for pair in pairs) == {"train": 5_428, "validation": 638, "test": 1_400}
    assert sum(pair.label for pair in pairs) == len(pairs) / 2
