import pytest

from lexsem.corpora.ledger import Ledger
from lexsem.corpora.substitutes.synonyms import read_synonyms

RULE = "[JJ] ||| big ||| {} ||| PPDB2.0Score={} Abstract=0 ||| 0-0 ||| Equivalence\n"


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("list.txt", "big large huge\r\n\r\nalone\r\n"),
        ("list.txt", "big: large, huge\nalone:\n"),
        ("list.tsv", "word\tsynonym\nbig\tlarge, huge\nalone\t\n"),
        ("list.csv", "Word;Synonym\nbig;large\nbig;huge\nalone;\n"),
        ("ppdb-2.0-xxl-lexical", RULE.format("large", 4.1) + RULE.format("huge", 2.01) + RULE.format("the", 2)),
    ],
)
def test_read_synonyms_yields_the_same_pairs_from_each_format(tmp_path, name, text):
    ledger = Ledger()
    (tmp_path / name).write_text(text, encoding="utf-8-sig")
    assert list(read_synonyms(tmp_path / name, ledger)) == [("big", "large"), ("big", "huge")]
    assert ledger.dropped.total() - ledger.dropped["blank line"] == 1


def test_read_synonyms_preserves_tab_separated_phrases_and_applies_nfc(tmp_path):
    (tmp_path / "list.txt").write_text("cafe\u0301\tcoffee shop\n", encoding="utf-8")
    assert list(read_synonyms(tmp_path / "list.txt", Ledger())) == [("caf\u00e9", "coffee shop")]
