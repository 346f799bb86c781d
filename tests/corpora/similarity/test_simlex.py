import pytest

from lexsem.corpora.ledger import Ledger
from lexsem.corpora.similarity.simlex import read_simlex
from lexsem.errors import InputError
from lexsem.records import Usage, UsagePair

HEADER = "word1\tword2\tPOS\tSimLex999\n"


def test_read_simlex_uses_the_simlex_column_as_label(tmp_path):
    (tmp_path / "SimLex-999.txt").write_text(HEADER + "mop\tbroom\tN\t6.25\n", newline="\r\n")
    ledger = Ledger()
    assert list(read_simlex(tmp_path, ledger)) == [UsagePair(Usage.whole("mop"), Usage.whole("broom"), 6.25)]
    assert ledger.read == 1


def test_read_simlex_reports_the_line_of_an_empty_word(tmp_path):
    (tmp_path / "SimLex-999.txt").write_text(HEADER + "mop\t\tN\t6.25\n")
    with pytest.raises(InputError, match=r"line 2: .* is empty"):
        list(read_simlex(tmp_path, Ledger()))


def test_read_simlex_matches_published_counts(public_data):
    assert len(list(read_simlex(public_data("simlex-999"), Ledger()))) == 999
