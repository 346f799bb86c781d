from collections import Counter

import pytest

from lexsem.corpora.ledger import Ledger
from lexsem.corpora.similarity.sts import read_sts
from lexsem.errors import InputError
from lexsem.records import Usage, UsagePair


def test_read_sts_preserves_quotes_and_ignores_attributions(tmp_path):
    (tmp_path / "sts-dev.csv").write_text('news\twire\t2015\t04\t3.200\t"Rain due\tIt may rain.\tAnn\tBo\n')
    ledger = Ledger()
    assert list(read_sts(tmp_path, ledger)) == [
        UsagePair(Usage.whole('"Rain due'), Usage.whole("It may rain."), 3.2, "wire.2015.04", "validation")
    ]
    assert ledger.read == 1


def test_read_sts_rejects_comma_separated_fields(tmp_path):
    (tmp_path / "sts-test.csv").write_text("Rain due,It may rain.,3.2\n")
    with pytest.raises(InputError, match="line 1: Expected 7 fields separated by tabs"):
        list(read_sts(tmp_path, Ledger()))


def test_read_sts_matches_published_counts(public_data):
    counts = Counter(pair.split for pair in read_sts(public_data("sts-benchmark"), Ledger()))
    assert counts == {"train": 5_749, "validation": 1_500, "test": 1_379}
