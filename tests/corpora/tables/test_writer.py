import csv
import errno
import json
from contextlib import ExitStack

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexsem.corpora.ledger import Ledger
from lexsem.corpora.tables import read_table
from lexsem.corpora.tables.writer import write_table
from lexsem.errors import InputError

fragments = st.sampled_from(["'", "-", "=", "+", "@", " ", "\t", "\r\n", '"', "5", "ing", "\x01", "_x000D_"])


@pytest.mark.parametrize("suffix", ["csv", "tsv", "xlsx", "jsonl"])
@given(text=st.lists(fragments, max_size=4).map("".join))
def test_write_table_round_trips_text(tmp_path_factory, suffix, text):
    write_table([{"id": "1", "-x": text}], path := tmp_path_factory.getbasetemp() / f"written.{suffix}")
    assert [row.get_raw_text("-x") for row in read_table(path, Ledger(), required=("id", "-x"))] == [text]


def test_write_table_escapes_formulas_but_not_numbers(tmp_path):
    write_table([{"=a": text} for text in ("-ing", " @x", "'-s", "'tis", "-0.5", "-1+2")], tmp_path / "a.csv")
    with (tmp_path / "a.csv").open(encoding="utf-8-sig", newline="") as file:
        assert [cell for [cell] in csv.reader(file)] == ["'=a", "'-ing", "' @x", "''-s", "'tis", "-0.5", "'-1+2"]


def test_read_table_preserves_apostrophe_without_byte_order_mark(tmp_path):
    (tmp_path / "a.csv").write_text("text\n'-ing' is a suffix\n")
    [row] = read_table(tmp_path / "a.csv", Ledger(), required=("text",))
    assert row.get_text("text") == "'-ing' is a suffix"


def test_write_table_converts_nested_nan_to_null(tmp_path):
    write_table([{"a": float("inf"), "b": [1, float("nan")]}], tmp_path / "a.jsonl")
    assert json.loads((tmp_path / "a.jsonl").read_text()) == {"a": None, "b": [1, None]}


def test_write_table_rejects_oversized_sheet_cell(tmp_path):
    with pytest.raises(InputError, match=r"Row 2 of a\.xlsx has a cell of 40,000 characters"):
        write_table([{"a": "x" * 40_000}], tmp_path / "a.xlsx")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("suffix", ["csv", "xlsx", "jsonl"])
def test_write_table_raises_os_error_and_removes_partial_file(tmp_path, suffix):
    resource = pytest.importorskip("resource")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    with pytest.raises(OSError, match=f"Errno {errno.EFBIG}"), ExitStack() as stack:
        stack.callback(resource.setrlimit, resource.RLIMIT_FSIZE, limits)
        resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, limits[1]))
        write_table([{"a": "x" * 1000}] * 200, tmp_path / f"a.{suffix}")
    assert not list(tmp_path.iterdir())
