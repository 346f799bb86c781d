import pytest

from lexsem.corpora.ledger import Ledger
from lexsem.corpora.similarity.cosimlex import read_cosimlex
from lexsem.errors import InputError
from lexsem.records import Usage, UsagePair

ROW = {
    "word1": "cup",
    "word2": "mug",
    "context1": "A <strong>cup</strong>, two <strong>mugs</strong>.",
    "context2": "<strong>Mug</strong> the <strong>cups</strong>!",
    "sim1": "8.5",
    "sim2": "1",
    "word1_context1": "cup",
    "word2_context1": "mugs",
    "word1_context2": "cups",
    "word2_context2": "Mug",
}


def write_row(directory, row):
    (directory / "cosimlex_en.csv").write_text("\t".join(row) + "\n" + "\t".join(row.values()) + "\n")


def test_read_cosimlex_puts_word1_first_in_either_text_order(tmp_path):
    write_row(tmp_path, ROW)
    ledger = Ledger()
    first_context, second_context = "A cup, two mugs.", "Mug the cups!"
    assert list(read_cosimlex(tmp_path, ledger, "en")) == [
        UsagePair(Usage(first_context, 2, 5, "cup"), Usage(first_context, 11, 15, "mug"), 8.5, "en.0"),
        UsagePair(Usage(second_context, 8, 12, "cup"), Usage(second_context, 0, 3, "mug"), 1, "en.0"),
    ]
    assert ledger.read == 2


def test_read_cosimlex_repairs_swapped_form_columns(tmp_path):
    write_row(tmp_path, ROW | {"word1_context1": "mugs", "word2_context1": "cup"})
    ledger = Ledger()
    pair, _ = read_cosimlex(tmp_path, ledger, "en")
    assert (pair.first.word, pair.second.word, ledger.notes.total()) == ("cup", "mugs", 1)


def test_read_cosimlex_rejects_marks_that_differ_from_the_forms(tmp_path):
    write_row(tmp_path, ROW | {"context2": "Mug the <strong>cups</strong>!"})
    with pytest.raises(InputError, match="line 2: Context 2 must mark"):
        list(read_cosimlex(tmp_path, Ledger(), "en"))


def test_read_cosimlex_lists_the_valid_languages(tmp_path):
    with pytest.raises(InputError, match="'fr' is not one of: en, fi, hr, sl"):
        list(read_cosimlex(tmp_path, Ledger(), "fr"))


@pytest.mark.parametrize(("language", "row_count"), [("en", 340), ("fi", 24), ("hr", 112), ("sl", 111)])
def test_read_cosimlex_matches_published_counts(public_data, language, row_count):
    assert len(list(read_cosimlex(public_data("cosimlex"), Ledger(), language))) == 2 * row_count
