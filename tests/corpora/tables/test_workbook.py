import datetime

import openpyxl
import pytest

from lexsem.corpora.ledger import Ledger
from lexsem.corpora.tables import read_table, workbook
from lexsem.errors import InputError

HEADER = ["word", "gloss"]


def read_sheets(directory, **sheets):
    book = openpyxl.Workbook()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(directory / "t.xlsx")
    return [(row.position, row.get_text("word")) for row in read_table(directory / "t.xlsx", Ledger(), required=HEADER)]


def test_read_table_selects_sheet_and_converts_cells_to_text(tmp_path):
    table = [["My words"], [], HEADER, [101, "basic"], [], [2.5, "a half more"], [True, "not false"], [0]]
    assert read_sheets(tmp_path, notes=[["Read me"]], words=table) == [(4, "101"), (6, "2.5"), (7, "true"), (8, "0")]


def test_read_table_rejects_two_matching_sheets(tmp_path):
    with pytest.raises(InputError, match="sheets 'nouns', 'verbs'"):
        read_sheets(tmp_path, nouns=[HEADER, ["a", "b"]], verbs=[HEADER, ["c", "d"]])


@pytest.mark.parametrize("word", [datetime.date(2024, 9, 11), "#NAME?"])
def test_read_table_rejects_date_and_error_cells(tmp_path, word):
    with pytest.raises(InputError, match="sheet 'words', row 2: the spreadsheet turned word into"):
        read_sheets(tmp_path, words=[HEADER, [word, "b"]])


def test_read_table_repeats_merged_cell_in_its_rows(tmp_path, monkeypatch):
    monkeypatch.setattr(workbook, "_XML_CHUNK_SIZE", 7)
    book, ledger = openpyxl.Workbook(), Ledger()
    for row in [["Title"], HEADER, ["oak", "a tree"], [None, "its wood"], ["ash", None], ["Verbs"], [None, "to go"]]:
        book.active.append(row)
    for reference in ("A1:B1", "A3:A4", "B4:B5", "A6:B6"):
        book.active.merge_cells(reference)
    book.create_sheet("Notes").append(["Read me"])
    book.save(tmp_path / "t.xlsx")
    rows = [
        (row.get_text("word"), row.get_text("gloss"))
        for row in read_table(tmp_path / "t.xlsx", ledger, required=HEADER)
    ]
    assert rows == [("oak", "a tree"), ("oak", "its wood"), ("ash", "its wood"), ("Verbs", ""), ("", "to go")]
    assert (ledger.dropped, ledger.format_notes()) == ({"line above the header": 1}, ["1 sheet not used: 'Notes'."])
