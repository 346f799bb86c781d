import pytest

from lexsem.corpora.ledger import Ledger
from lexsem.corpora.similarity.men import read_men
from lexsem.errors import InputError
from lexsem.records import Usage, UsagePair


@pytest.mark.parametrize("header", ["", "word1 word2 score\n"])
def test_read_men_accepts_an_optional_header(tmp_path, header):
    (tmp_path / "MEN_dataset_natural_form_full").write_text(header + "mop broom 41.000000\n")
    ledger = Ledger()
    assert list(read_men(tmp_path, ledger)) == [UsagePair(Usage.whole("mop"), Usage.whole("broom"), 41)]
    assert ledger.read == 1


def test_read_men_reports_the_line_of_an_invalid_score(tmp_path):
    (tmp_path / "MEN_dataset_natural_form_full").write_text("mop broom high\n")
    with pytest.raises(InputError, match="line 1: The score 'high'"):
        list(read_men(tmp_path, Ledger()))


def test_read_men_matches_published_counts(public_data):
    assert len(list(read_men(public_data("men"), Ledger()))) == 3_000
