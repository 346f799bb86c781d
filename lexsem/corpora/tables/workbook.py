"""Reader for Excel workbooks. The table is on the only sheet that has the expected columns."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import closing
from datetime import datetime, time
from itertools import islice, pairwise
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import ParseError
from zipfile import BadZipFile

from lexsem.corpora.ledger import BLANK_LINE
from lexsem.corpora.tables.columns import HEADER_SEARCH_ROWS, Columns
from lexsem.corpora.tables.rows import ABOVE_HEADER, Origin, Row, is_blank
from lexsem.errors import InputError

_MERGED_RANGE = re.compile(rb"""<(?:\w+:)?mergeCell\s[^>]*?\bref\s*=\s*["']([A-Z]+[0-9]+:[A-Z]+[0-9]+)["']""")
_XML_CHUNK_SIZE = 1 << 20


def read_workbook(path: Path, columns: Columns) -> Iterator[Row]:
    """Yields the rows of the table in an .xlsx file, with the saved values of formulas."""
    from openpyxl import load_workbook

    try:
        with closing(load_workbook(path, read_only=True, data_only=True)) as workbook:
            yield from _read_sheet(path, *_find_table(path, workbook, columns), columns)
    except (BadZipFile, KeyError, ParseError) as error:
        raise InputError(f"{path} is not a readable workbook. Save it again as .xlsx, with no password.") from error


def _find_table(path: Path, workbook: Any, columns: Columns) -> tuple[Any, int, tuple[object, ...]]:
    """Returns the sheet, the number of its header row (0 for a plain list) and the cells of that row."""
    candidates, leading_rows_by_sheet = [], []
    for sheet in workbook.worksheets:
        # Some programs record wrong dimensions, beyond which openpyxl would not read.
        sheet.reset_dimensions()
        if leading_rows := list(islice(sheet.values, HEADER_SEARCH_ROWS)):
            index = _find_header(leading_rows, columns)
            candidates.append((sheet, index + 1, leading_rows[index]))
            leading_rows_by_sheet.append(leading_rows)
    if not candidates:
        raise InputError(f"{path} is empty.")
    if (
        columns.allow_plain_list
        and len(leading_rows_by_sheet) == 1
        and _is_plain_list(leading_rows_by_sheet[0], columns)
    ):
        return candidates[0][0], 0, tuple(columns.required)
    matching_titles = [repr(sheet.title) for sheet, _, header in candidates if not columns.find_missing(header)]
    if len(matching_titles) > 1:
        raise InputError(f"{path} has the columns on sheets {', '.join(matching_titles)}. Merge them, or keep one.")
    table = candidates[_find_header([header for _, _, header in candidates], columns)]
    columns.unused_sheets = [sheet.title for sheet, _, _ in candidates if sheet is not table[0]]
    return table


def _find_header(rows: Sequence[Sequence[object]], columns: Columns) -> int:
    return columns.find_header(rows, [sum(not is_blank(cell) for cell in cells) for cells in rows])


def _is_plain_list(leading_rows: Sequence[Sequence[object]], columns: Columns) -> bool:
    """Returns whether only column A has values, with no header on the first row or below an empty row."""
    if not all(is_blank(cell) for cells in leading_rows for cell in cells[1:]):
        return False
    return all(
        columns.find_missing(cells) for above, cells in pairwise([(), *leading_rows]) if all(map(is_blank, above))
    )


def _read_sheet(path: Path, sheet: Any, header_row: int, names: tuple[object, ...], columns: Columns) -> Iterator[Row]:
    origin = Origin(f"{path}, sheet {sheet.title!r}", "row", has_header=header_row > 0)
    header = ["" if name is None else str(_normalize_value(name)) for name in names]
    while header and not header[-1]:
        header.pop()
    indices = columns.require_indices(header, f"{origin.name}, row {header_row}")
    for row_number in range(1, header_row):
        yield Row(origin, row_number, {}, skip_reason=ABOVE_HEADER)
    empty_row_numbers = []
    for row_number, cells in enumerate(_iterate_merged_rows(sheet, header_row + 1), header_row + 1):
        values = [_normalize_value(cell.value) for cell in cells]
        while values and values[-1] is None:
            values.pop()
        if not values:
            empty_row_numbers.append(row_number)
            continue
        for empty_row_number in empty_row_numbers:
            yield Row(origin, empty_row_number, {}, header, [None] * len(header))
        empty_row_numbers.clear()
        for column, index in indices.items():
            # openpyxl's types of a date and of an error. A `group` may be a date.
            invalid_types = ("e",) if column == "group" else ("d", "e")
            if index < len(cells) and cells[index].data_type in invalid_types:
                message = f"the spreadsheet turned {column} into {values[index]}. Format it as text and retype it."
                raise origin.make_error(row_number, message)
        values += [None] * (len(header) - len(values))
        row_header = header if len(values) == len(header) else header + [""] * (len(values) - len(header))
        yield Row(origin, row_number, {column: values[index] for column, index in indices.items()}, row_header, values)
    # Formatting alone can leave thousands of empty rows below the table.
    for row_number in empty_row_numbers:
        yield Row(origin, row_number, {}, skip_reason=BLANK_LINE)


def _normalize_value(value: object) -> object:
    if isinstance(value, str) and "_x" in value:
        from openpyxl.utils.escape import unescape

        # Excel stores a carriage return as _x000D_, which would shift offsets.
        return unescape(value)
    # openpyxl returns a date as a datetime at midnight.
    return value.date() if isinstance(value, datetime) and value.time() == time() else value


def _iterate_merged_rows(sheet: Any, first_row: int) -> Iterator[list[Any]]:
    """Yields the cells of each row from `first_row` on, with a merged cell repeated in all rows of its first column."""
    from openpyxl.cell.read_only import EMPTY_CELL

    merged_ranges = _read_merged_ranges(sheet)
    open_ranges: dict[int, tuple[int, Any]] = {}  # by column index, the last row and the cell that holds the value
    for row_number, row in enumerate(sheet.iter_rows(min_row=first_row), first_row):
        cells = list(row)
        for index, last_row in merged_ranges.get(row_number, ()):
            open_ranges[index] = (last_row, cells[index] if index < len(cells) else EMPTY_CELL)
        for index, (last_row, cell) in open_ranges.items():
            if row_number <= last_row:
                cells += [EMPTY_CELL] * (index + 1 - len(cells))
                cells[index] = cell
        yield cells


def _read_merged_ranges(sheet: Any) -> dict[int, list[tuple[int, int]]]:
    """Returns the column index and last row of the merged ranges, by first row.

    openpyxl's streaming mode omits them, since they follow the cells in the sheet's XML.
    """
    from openpyxl.utils import range_boundaries

    ranges, incomplete_tag = defaultdict(list), b""
    with sheet._get_source() as source:
        while chunk := source.read(_XML_CHUNK_SIZE):
            xml, _, incomplete_tag = (incomplete_tag + chunk).rpartition(b">")
            for reference in _MERGED_RANGE.findall(xml) if b"mergeCell" in xml else ():
                first_column, first_row, _, last_row = range_boundaries(reference.decode())
                ranges[first_row].append((first_column - 1, last_row))
    return ranges
