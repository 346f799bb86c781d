import pytest

from lexsem.corpora.ledger import Ledger
from lexsem.corpora.similarity.bats import read_bats, read_mats
from lexsem.errors import InputError
from lexsem.records import Analogy

RELATION = "Home life/H01 [tool - use]"


def write_relation(directory, text):
    (directory / "1_Home_life").mkdir(parents=True)
    (directory / "1_Home_life/H01 [tool - use].txt").write_text(text)


def test_read_bats_yields_each_permutation_of_distinct_pairs(tmp_path):
    write_relation(tmp_path, "mop\t/wipe/wash/wipe/\npen  write\npen\twrite\n")
    ledger = Ledger()
    assert list(read_bats(tmp_path, ledger)) == [
        Analogy("mop", "wipe", "pen", ("write",), RELATION),
        Analogy("pen", "write", "mop", ("wipe", "wash"), RELATION),
    ]
    assert (ledger.read, ledger.dropped) == (6, {"repeated pair": 4})


def test_read_mats_selects_a_language_and_preserves_case(tmp_path):
    write_relation(tmp_path / "de", "Besen\tkehren\nStift\tmalen\n")
    write_relation(tmp_path / "fr", "balai\tbalayer\nstylo\tnoter\n")
    assert [question.a for question in read_mats(tmp_path, Ledger(), "de")] == ["Besen", "Stift"]
    with pytest.raises(InputError, match="'en' is not one of: de, fr"):
        list(read_mats(tmp_path, Ledger(), "en"))


def test_read_bats_rejects_missing_relations_and_answers(tmp_path):
    with pytest.raises(InputError, match="has no relations"):
        list(read_bats(tmp_path, Ledger()))
    write_relation(tmp_path, "mop\twipe\npen\t/\n")
    with pytest.raises(InputError, match="line 2: 'pen' has no answer"):
        list(read_bats(tmp_path, Ledger()))


def test_read_bats_matches_published_counts(public_data):
    assert sum(1 for _ in read_bats(public_data("bats"), Ledger())) == 40 * 50 * 49


@pytest.mark.parametrize(("language", "pair_count"), [("es", 1_961), ("zh", 1_477)])
def test_read_mats_matches_published_counts(public_data, language, pair_count):
    questions = read_mats(public_data("mats"), Ledger(), language)
    assert len({(question.relation, question.c, question.answers) for question in questions}) == pair_count
