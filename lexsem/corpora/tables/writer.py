"""Streams rows to a table file, in the format that the file's suffix selects."""

import base64
import csv
import errno
import io
import json
import math
import os
import re
import tempfile
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from itertools import chain
from pathlib import Path
from typing import Any
from uuid import UUID

from lexsem.corpora.tables.formulas import escape_formula
from lexsem.errors import InputError
from lexsem.runtime.storage import write_atomically

type Rows = Iterable[Mapping[str, Any]]

_MAX_SHEET_ROWS = 1_048_576
_MAX_SHEET_COLUMNS = 16_384
_MAX_SHEET_CELL_LENGTH = 32_767
_MAX_SHEET_INTEGER = 10**15  # Excel keeps 15 significant digits.
# Characters that XML cannot hold, and text that would be read as their _xHHHH_ escape.
_SHEET_ESCAPED = re.compile(r"[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4})")


def write_table(rows: Rows, path: Path, input_header: Mapping[str, str] | None = None) -> None:
    """Writes `rows` to `path`, which appears only once it is complete.

    Args:
        rows: Mappings with the same keys, apart from those in `input_header`.
        path: The output file, whose suffix selects the format.
        input_header: The header text of each key that was copied from an input table. These columns come first, may
            be absent from a row, and may repeat a header text. Their lists are written as JSON, and not joined.
    """
    suffix = require_format(path).suffix.lower()
    with write_atomically(path) as temporary_path:
        if suffix == ".jsonl":
            with temporary_path.open("w", encoding="utf-8") as file:
                file.writelines(format_json_line(row) + "\n" for row in rows)
        else:
            write_cells = _write_workbook if suffix == ".xlsx" else _write_delimited
            write_cells(_iterate_cells(rows, input_header or {}), temporary_path)


def require_format(path: Path) -> Path:
    """Returns `path`, or raises `InputError` if its suffix is not that of a writable format."""
    if path.suffix.lower() not in (suffixes := (".csv", ".tsv", ".jsonl", ".xlsx")):
        raise InputError(f"{path} must end in one of: {', '.join(suffixes)}.")
    return path


def format_json_line(value: Any) -> str:
    """Returns `value` as strict JSON that UTF-8 can encode. NaN and infinities become null, and dates ISO 8601 text."""
    try:
        try:
            text = json.dumps(value, ensure_ascii=False, allow_nan=False, default=_format_scalar)
        except ValueError:
            finite_value = json.loads(json.dumps(value, default=_format_scalar), parse_constant=lambda _: None)
            text = json.dumps(finite_value, ensure_ascii=False)
    except RecursionError:
        raise InputError("A value of the input is nested too deeply to be written as JSON.") from None
    return text.encode(errors="backslashreplace").decode()


def _format_scalar(value: Any) -> str:
    if isinstance(value, date | time):
        return value.isoformat()
    if isinstance(value, bytes):
        return base64.b64encode(value).decode()
    if isinstance(value, Decimal | timedelta | UUID):
        return str(value)
    raise TypeError(f"A {type(value).__name__} value cannot be written to a table.")


def _iterate_cells(rows: Rows, input_header: Mapping[str, str]) -> Iterator[list[Any]]:
    """Yields the header, then the scalar values of each row."""
    row_iterator = iter(rows)
    if (first_row := next(row_iterator, None)) is not None:
        keys = [*input_header, *(key for key in first_row if key not in input_header)]
        yield [input_header.get(key, key) for key in keys]
        for row in chain([first_row], row_iterator):
            yield [_flatten_value(row.get(key), join_lists=key not in input_header) for key in keys]


def _flatten_value(value: Any, join_lists: bool) -> Any:
    match value:
        case list() if join_lists:
            return "; ".join(map(str, value))
        case list() | dict():
            return format_json_line(value)
        case float() if not math.isfinite(value):
            return None
        case bytes() | UUID():
            return _format_scalar(value)
    return value


def _write_delimited(rows: Iterable[list[Any]], path: Path) -> None:
    """Writes CSV or TSV with escaped formulas, and with the byte order mark by which Excel detects UTF-8."""
    with path.open("w", encoding="utf-8-sig", errors="backslashreplace", newline="") as file:
        csv.writer(file, delimiter="\t" if path.suffix.lower() == ".tsv" else ",").writerows(
            [escape_formula(cell) if isinstance(cell, str) else cell for cell in cells] for cells in rows
        )


@contextmanager
def _convert_lxml_write_errors() -> Iterator[None]:
    """Converts lxml's write errors to `OSError`.

    openpyxl buffers a sheet in a temporary file, where lxml reports ENOSPC as SerialisationError("IO_ENOSPC").
    """
    try:
        yield
    except Exception as error:
        if type(error).__name__ != "SerialisationError" or not str(error).startswith("IO_"):
            raise
        code = getattr(errno, str(error).removeprefix("IO_"), errno.EIO)
        raise OSError(code, os.strerror(code), tempfile.gettempdir()) from error


@_convert_lxml_write_errors()
def _write_workbook(rows: Iterable[list[Any]], path: Path) -> None:
    from openpyxl import Workbook
    from openpyxl.cell.cell import WriteOnlyCell

    workbook = Workbook(write_only=True)
    sheet = workbook.create_sheet()

    def build_cell(value: Any, row_number: int) -> Any:
        if not isinstance(value, str) and _is_exact_in_sheet(value):
            return value
        text = _SHEET_ESCAPED.sub(lambda match: f"_x{ord(match[0]):04X}_", str(value))
        if len(text) > _MAX_SHEET_CELL_LENGTH:
            raise InputError(
                f"Row {row_number} of {path.name} has a cell of {len(text):,} characters, and a sheet's limit is "
                f"{_MAX_SHEET_CELL_LENGTH:,}. Write a .csv or .jsonl file."
            )
        cell = WriteOnlyCell(sheet, text)
        cell.data_type = "s"
        return cell

    # A sheet that is left open prints a traceback when it is garbage-collected.
    with closing(sheet):
        for row_number, cells in enumerate(rows, start=1):
            if row_number > _MAX_SHEET_ROWS or len(cells) > _MAX_SHEET_COLUMNS:
                raise InputError(
                    f"A sheet holds at most {_MAX_SHEET_ROWS:,} rows and {_MAX_SHEET_COLUMNS:,} columns. "
                    "Write a .csv or .jsonl file."
                )
            sheet.append([build_cell(cell, row_number) for cell in cells])
    # On a write error, saving to a path would leave the archive open, with the same traceback.
    workbook.save(archive := io.BytesIO())
    path.write_bytes(archive.getbuffer())


def _is_exact_in_sheet(value: Any) -> bool:
    """Returns False for the values that Excel would round or reject, which are written as text."""
    if isinstance(value, Decimal):
        return Decimal(f"{value:.15g}") == value
    if isinstance(value, datetime | time) and value.tzinfo:
        return False
    if isinstance(value, date):
        return value.year >= 1900
    return not isinstance(value, int) or abs(value) < _MAX_SHEET_INTEGER
