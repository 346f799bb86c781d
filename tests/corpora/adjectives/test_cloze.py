import pytest

from lexsem import InputError
from lexsem.corpora.adjectives.cloze import read_cloze_table
from lexsem.corpora.ledger import Ledger


def test_read_cloze_table_requires_a_mask_or_a_marked_word(tmp_path):
    path = tmp_path / "cloze.tsv"
    path.write_text("text\tanswers\nSnow is [MASK].\twhite, cold\nSnow is [[wet]].\twhite\n")
    queries = list(read_cloze_table(path, Ledger()))
    assert [query.usage.replaced("_").text for query in queries] == ["Snow is _."] * 2
    assert queries[0].substitutes == ("white", "cold")
    path.write_text("text\tanswers\nSnow is white.\twhite\n")
    with pytest.raises(InputError, match="line 2"):
        list(read_cloze_table(path, Ledger()))
