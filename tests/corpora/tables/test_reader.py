"""Behaviour of `read_table` that all formats share."""

import csv
import json
import re

import openpyxl
import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pyarrow import parquet

from lexsem.corpora.ledger import Ledger
from lexsem.corpora.tables import read_table
from lexsem.errors import InputError

FORMATS = ["csv", "tsv", "jsonl", "json", "parquet", "xlsx"]


def save_table(path, header, rows):
    records = [dict(zip(header, row, strict=True)) for row in rows]
    match path.suffix:
        case ".csv" | ".tsv":
            with path.open("w", encoding="utf-8", newline="") as file:
                csv.writer(file, "excel" if path.suffix == ".csv" else "excel-tab").writerows([header, *rows])
        case ".jsonl":
            path.write_text("\n".join(map(json.dumps, records)))
        case ".json":
            path.write_text(json.dumps(records, indent=2))
        case ".parquet":
            parquet.write_table(pa.Table.from_pylist(records), path)
        case ".xlsx":
            workbook = openpyxl.Workbook()
            for row in [header, *rows]:
                workbook.active.append([cell.replace("\r", "_x000D_") for cell in row])
            workbook.save(path)
    return path


def read_rows(path, columns=None, ledger=None):
    rows = read_table(path, ledger or Ledger(), columns, required=("word", "gloss"), optional=("pos",))
    return [(row.get_raw_text("word"), row.get_raw_text("gloss")) for row in rows]


# A line break followed by a bare separator is excluded, since the reader rejects it as an unclosed quote.
cells = st.lists(st.sampled_from(['"', "'", ", ", ";", " ", "\n", "\r\n", "é", "銀", "NA", "1", "\\"]))
texts = st.builds(lambda before, after: "".join([*before, "x", *after]), cells, cells)


@pytest.mark.parametrize("suffix", FORMATS)
@given(rows=st.lists(st.tuples(texts, texts), min_size=1, max_size=4))
def test_read_table_round_trips_cells(tmp_path_factory, suffix, rows):
    assert (
        read_rows(save_table(tmp_path_factory.getbasetemp() / f"round_trip.{suffix}", ["word", "gloss"], rows)) == rows
    )


@pytest.mark.parametrize("suffix", FORMATS)
class TestEveryFormat:
    def test_read_table_maps_headers_in_any_case_and_preserves_null_words(self, tmp_path, suffix):
        rows = [(word, "a word") for word in ("null", "NA", "nan", "true", "None", "007")]
        path = save_table(tmp_path / f"t.{suffix}", [" LEMME ", "Gloss"], rows)
        assert read_rows(path, {"word": "Lemme", "gloss": None}) == rows

    def test_read_table_counts_skipped_rows(self, tmp_path, suffix):
        rows = [("a", "b"), ("", " "), ("word", "gloss"), ("c", "d")]
        ledger = Ledger()
        assert read_rows(save_table(tmp_path / f"t.{suffix}", ["word", "gloss"], rows), ledger=ledger) == [
            rows[0],
            rows[3],
        ]
        assert (ledger.read, ledger.dropped) == (4, {"empty row": 1, "repeated header": 1})

    def test_read_table_reports_unused_columns(self, tmp_path, suffix):
        path = save_table(tmp_path / f"t.{suffix}", ["word", "gloss", "Notes"], [("a", "b", ""), ("", "", "to do")])
        assert read_rows(path, ledger=(ledger := Ledger())) == [("a", "b")]
        assert (ledger.dropped, ledger.format_notes()) == ({"empty word": 1}, ["1 column not used: 'Notes'."])

    def test_read_table_accepts_duplicate_columns_with_equal_values(self, tmp_path, suffix):
        assert read_rows(save_table(tmp_path / f"t.{suffix}", ["Word", "gloss", "word"], [("a", "b", "a")])) == [
            ("a", "b")
        ]

    def test_read_table_lists_header_when_column_is_missing(self, tmp_path, suffix):
        path = save_table(tmp_path / f"t.{suffix}", ["Lemme", "Sens"], [("a", "b, c, d")])
        with pytest.raises(InputError, match=r"no column 'word'. Found: 'Lemme', 'Sens'.*columns.word=NAME"):
            read_rows(path)

    def test_read_table_requires_renamed_optional_column(self, tmp_path, suffix):
        with pytest.raises(InputError, match="no column 'pos'"):
            read_rows(save_table(tmp_path / f"t.{suffix}", ["word", "gloss"], [("a", "b")]), {"pos": "pos"})

    def test_read_table_rejects_empty_file(self, tmp_path, suffix):
        (path := tmp_path / f"t.{suffix}").touch()
        with pytest.raises(InputError, match=re.escape(str(path))):
            read_rows(path)


@pytest.mark.parametrize("suffix", ["csv", "tsv", "jsonl", "parquet"])
@pytest.mark.parametrize("length", [100_001, 1_000_000])
def test_read_table_rejects_oversized_cell(tmp_path, suffix, length):
    with pytest.raises(InputError, match=r"(line|row) [12]: .*limit.* 100,000"):
        read_rows(save_table(tmp_path / f"t.{suffix}", ["word", "gloss"], [("a", "b" * length)]))


def test_read_table_rejects_invalid_path_and_column_setting(tmp_path):
    (tmp_path / "old.xls").touch()
    for name, message in [
        ("no.csv", "does not exist"),
        ("old.xls", "Save it as one of"),
        (".", "is a directory"),
    ]:
        with pytest.raises(InputError, match=message):
            read_rows(tmp_path / name)
    with pytest.raises(InputError, match=r"data\.columns\.glos is not read from this table"):
        read_rows(tmp_path, {"glos": "Sens"})
