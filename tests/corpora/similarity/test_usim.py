import pytest

from lexsem.corpora.ledger import Ledger
from lexsem.corpora.similarity.usim import read_usim
from lexsem.errors import InputError
from lexsem.records import Usage, UsagePair

FIRST_LINE = "She mops and mops .\t3\t2.5\tmop.v 7\n"


def test_read_usim_builds_a_pair_from_two_lines(tmp_path):
    (tmp_path / "usim_en.txt").write_text(FIRST_LINE + "Mop it\t0\t2.5\tmop.v 9")
    ledger = Ledger()
    assert list(read_usim(tmp_path, ledger)) == [
        UsagePair(Usage("She mops and mops .", 13, 17, "mop"), Usage("Mop it", 0, 3, "mop"), 2.5, "mop.v 7 9")
    ]
    assert ledger.read == 1


@pytest.mark.parametrize(
    ("second", "message"),
    [
        ("", "line 1: The second line"),
        ("Mop it\t0\t4\tmop.v 9", "line 2: The two lines of a pair"),
        ("Mop it\t2\t2.5\tmop.v 9", "line 2: There is no token 2"),
        ("Mop it\t0\t2.5\tmop", "line 2: 'mop' is not a lemma"),
    ],
)
def test_read_usim_reports_the_line_of_a_malformed_pair(tmp_path, second, message):
    (tmp_path / "usim_en.txt").write_text(FIRST_LINE + second)
    with pytest.raises(InputError, match=message):
        list(read_usim(tmp_path, Ledger()))


def test_read_usim_matches_published_counts(public_data):
    pairs = list(read_usim(public_data("usim"), Ledger()))
    assert (len(pairs), len({pair.first.lemma for pair in pairs})) == (1_133, 26)
