import openpyxl
import pytest

from lexsem.corpora.ledger import Ledger
from lexsem.corpora.queries import build_headword_schema, read_queries
from lexsem.errors import InputError


def read_words(path, columns=None):
    ledger = Ledger()
    queries = read_queries(path, ledger, build_headword_schema("en"), columns or {})
    return [query.status or query.item.word for query in queries], dict(ledger.dropped)


@pytest.mark.parametrize(
    ("name", "content", "expected", "dropped"),
    [
        ("a.txt", 'oak\n\nword\n"elm"\n', ["oak", "empty row", "word", '"elm"'], {}),
        ("a.txt", "well, well\nnow, now\n", ["well, well", "now, now"], {}),
        ("a.csv", 'oak\nword\n"a, b"\n', ["oak", "word", "a, b"], {}),
        ("a.txt", "word\noak\nword\n \n\n", ["oak", "word"], {"blank line": 2}),
        ("a.csv", "Trees\n\nword\noak\n", ["oak"], {"line above the header": 2}),
        ("a.csv", ",word\n0,word\n", ["word"], {}),
        ("a.csv", "n,word\n1,word\nn,word\n", ["word", "repeated header"], {}),
        ("a.csv", "n,word\n1,\n,\n\n2,oak\n", ["empty word", "empty row", "oak"], {"blank line": 1}),
        ("a.csv", "word,example\noak,<b>Two</b> oaks\n", ["oaks"], {}),
    ],
)
def test_read_queries_yields_or_counts_every_line(tmp_path, name, content, expected, dropped):
    (tmp_path / name).write_text(content)
    assert read_words(tmp_path / name) == (expected, dropped)


@pytest.mark.parametrize(
    ("name", "content", "columns"),
    [("a.txt", "Lemme\tSens\na\tb\n", {}), ("a.csv", "Lemme, Sens\na, b\n", {}), ("a.txt", "oak\n", {"word": "word"})],
)
def test_read_queries_rejects_table_with_other_headers(tmp_path, name, content, columns):
    (tmp_path / name).write_text(content)
    with pytest.raises(InputError, match="there is no column 'word'"):
        read_words(tmp_path / name, columns)


@pytest.mark.parametrize("header", [[], ["word"], ["Trees", None, "word"]])
def test_read_queries_accepts_one_column_sheet_without_header(tmp_path, header):
    book = openpyxl.Workbook()
    for value in [*header, "oak", "word", "elm"]:
        book.active.append([value])
    book.save(tmp_path / "a.xlsx")
    assert read_words(tmp_path / "a.xlsx")[0] == ["oak", "word", "elm"]


@pytest.mark.parametrize("lines", [["1,000", "oak"], ["a tree; a plant", "a term; word", "an elm"]])
def test_read_queries_ignores_punctuation_in_plain_text(tmp_path, lines):
    (tmp_path / "a.txt").write_text("\n".join(lines))
    assert read_words(tmp_path / "a.txt")[0] == lines
