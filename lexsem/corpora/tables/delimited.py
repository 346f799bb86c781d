"""Reader for CSV, TSV and TXT. The separator is detected from the header, never from the data rows."""

import codecs
import csv
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import compress, islice
from pathlib import Path

from lexsem.corpora.ledger import BLANK_LINE
from lexsem.corpora.lines import decode_lines
from lexsem.corpora.tables.columns import HEADER_SEARCH_ROWS, Columns
from lexsem.corpora.tables.formulas import unescape_formula
from lexsem.corpora.tables.rows import ABOVE_HEADER, MAX_CELL_LENGTH, Origin, Row, is_blank
from lexsem.errors import InputError

_SEPARATORS = "\t,;|"
_EXCEL_HINT = re.compile(r'"?sep=(.)"?\s*', re.IGNORECASE)
_ESCAPED_CELL = re.compile(r'"[^"]*(""[^"]*)+"')
_QUOTING_ADVICE = 'Close the quote, or put the whole cell in quotes and double those inside it ("").'


@dataclass(frozen=True)
class _Layout:
    """The dialect and header of a delimited file.

    Attributes:
        header_line: The number of the header's last line, counted from 1, or 0 if there is no header.
        has_separator_space: Whether a space follows each separator.
        uses_quoting: Whether quotes enclose cells. If not, they are literal characters.
        title_line_count: The number of lines before the header.
    """

    path: Path
    encoding: str
    separator: str
    header: Sequence[str]
    header_line: int
    has_separator_space: bool
    has_quoted_header: bool
    uses_quoting: bool = True
    title_line_count: int = 0

    @property
    def origin(self) -> Origin:
        return Origin(str(self.path), "line", decimal_comma=self.separator == ";", has_header=self.header_line > 0)

    def iterate_records(self) -> Iterator[tuple[int, list[str], list[str]]]:
        """Yields the first line number, the cells and the raw lines of each record below the header."""
        raw_lines: list[str] = []

        def iterate_lines() -> Iterator[str]:
            for line in islice(decode_lines(self.path, self.encoding, newline=""), self.header_line, None):
                raw_lines.append(line)
                yield line

        reader = csv.reader(
            iterate_lines(),
            delimiter=self.separator,
            quoting=csv.QUOTE_MINIMAL if self.uses_quoting else csv.QUOTE_NONE,
            skipinitialspace=self.has_separator_space,
            strict=True,
        )
        line_number = self.header_line + 1
        try:
            for cells in reader:
                if len(raw_lines) > 1 and self._are_complete_rows(raw_lines):
                    message = f"a quote opens here and encloses the rows up to line {line_number + len(raw_lines) - 1}."
                    raise self.origin.make_error(line_number, f"{message} {_QUOTING_ADVICE}")
                yield line_number, cells, raw_lines
                line_number += len(raw_lines)
                raw_lines = []
        except csv.Error as error:
            if "field limit" in str(error) and len(raw_lines) == 1:
                message = f"a cell exceeds the limit of {MAX_CELL_LENGTH:,} characters."
            else:
                message = f"a quote opens a cell and does not close at the end of it. {_QUOTING_ADVICE}"
            raise self.origin.make_error(line_number, message) from error

    def _are_complete_rows(self, lines: list[str]) -> bool:
        """Returns whether each line has one cell per column. A separator before a space counts as punctuation."""
        separator_count = len(self.header) - 1
        if not self.has_separator_space:
            lines = [line.replace(self.separator + " ", "") for line in lines]
        return separator_count > 0 and all(
            line.count(self.separator) == separator_count for line in lines if line.strip()
        )


def read_delimited(path: Path, columns: Columns, encoding: str) -> Iterator[Row]:
    """Yields the rows of a delimited file. Title lines and blank lines are yielded with a `skip_reason`."""
    layout = _detect_layout(path, columns, encoding)
    # lexsem writes a byte order mark. In files without one, a leading apostrophe is always the user's text.
    with path.open("rb") as file:
        is_escaped = file.read(len(codecs.BOM_UTF8)) == codecs.BOM_UTF8
    header = list(map(unescape_formula, layout.header)) if is_escaped else layout.header
    indices = columns.require_indices(header, f"{path}, line {layout.header_line}")
    if (
        layout.separator == "\t"
        and layout.uses_quoting
        and not layout.has_quoted_header
        and _has_literal_quotes(layout)
    ):
        layout = replace(layout, uses_quoting=False)
    origin, column_count = layout.origin, len(header)
    named_column_count = max(index for index, name in enumerate(header, 1) if name.strip())
    for line_number in range(1, layout.title_line_count + 1):
        yield Row(origin, line_number, {}, skip_reason=ABOVE_HEADER)
    blank_line_numbers = []
    for line_number, cells, lines in layout.iterate_records():
        if len(cells) <= 1 and not "".join(lines).strip(" \r\n"):
            blank_line_numbers.append(line_number)
            continue
        for blank_line_number in blank_line_numbers:
            # Within a one-column table, a blank line is a row with an empty cell.
            yield Row(
                origin, blank_line_number, {}, header, [""] * column_count, BLANK_LINE if column_count > 1 else None
            )
        blank_line_numbers.clear()
        fits_header = named_column_count <= len(cells) <= column_count and (
            columns.allow_unnamed_values or all(map(is_blank, cells[named_column_count:]))
        )
        if not fits_header and not all(map(is_blank, cells)):
            raise origin.make_error(
                line_number,
                f"the header has {named_column_count} columns and this row has {len(cells)}. Give each row one cell "
                f"per column, and put a cell that contains {layout.separator!r} or a line break in quotes.",
            )
        if len(cells) != column_count:
            cells = [*cells, *[""] * column_count][:column_count]
        if is_escaped:
            cells = list(map(unescape_formula, cells))
        yield Row(origin, line_number, {column: cells[index] for column, index in indices.items()}, header, cells)
    for line_number in blank_line_numbers:
        yield Row(origin, line_number, {}, skip_reason=BLANK_LINE)


def _detect_layout(path: Path, columns: Columns, encoding: str) -> _Layout:
    leading_lines = [
        line[:MAX_CELL_LENGTH] for line in islice(decode_lines(path, encoding, newline=""), HEADER_SEARCH_ROWS)
    ]
    nonblank_indices = [index for index, line in enumerate(leading_lines) if line.strip()]
    if not nonblank_indices:
        raise InputError(f"{path} is empty.")
    separator_hint = _EXCEL_HINT.fullmatch(leading_lines[0])
    separators = separator_hint[1] if separator_hint else _SEPARATORS
    layouts = [
        _build_layout(path, encoding, leading_lines, start, separator)
        for start in nonblank_indices
        for separator in separators
    ]
    # If a column is missing, the error lists the row with the most common separator and column count.
    shapes = [(layout.separator, len(layout.header)) for layout in layouts]
    shape_counts = [shapes.count(shape) if shape[1] > 1 else 0 for shape in shapes]
    scores = [count if 2 * count >= len(nonblank_indices) else 0 for count in shape_counts]
    layout = layouts[columns.find_header([layout.header for layout in layouts], scores)]
    if not columns.allow_plain_list or separator_hint:
        return layout
    is_plain_text = path.suffix.lower() == ".txt"

    def is_punctuation(candidate: _Layout) -> bool:
        """Returns whether the separator is punctuation: in plain text, a non-tab that some lines lack."""
        lacks_separator = any(candidate.separator not in leading_lines[start] for start in nonblank_indices)
        return is_plain_text and candidate.separator != "\t" and lacks_separator

    if columns.find_missing(layout.header):
        scored_layouts = compress(layouts, scores)
        has_header = any(
            not (is_plain_text and candidate.has_separator_space) and not is_punctuation(candidate)
            for candidate in scored_layouts
        )
    elif (
        layout.has_separator_space
        and layout.title_line_count > nonblank_indices[0]
        and layout.separator not in leading_lines[nonblank_indices[-1]]
    ):
        has_header = not is_punctuation(layout)
    else:
        # "word" can be an item of a word list. It is the header only on the first line or after a blank line.
        start = layout.title_line_count
        has_header = (
            len(layout.header) > 1
            or start == nonblank_indices[0]
            or not (is_plain_text or leading_lines[start - 1].strip())
        )
    if has_header:
        return layout
    return _Layout(path, encoding, "\t", columns.required, 0, False, False, uses_quoting=not is_plain_text)


def _build_layout(path: Path, encoding: str, leading_lines: list[str], start: int, separator: str) -> _Layout:
    """Returns the layout whose header starts at `leading_lines[start]`. Quotes in earlier lines are ignored."""
    reader = csv.reader(leading_lines[start:], delimiter=separator, skipinitialspace=True)
    try:
        header = next(reader)
    except csv.Error:
        header = []
    end = start + reader.line_num
    first_rows = "".join(leading_lines[start : end + 1])
    bare_separator = re.search(re.escape(separator) + r'[^ "\r\n]', first_rows)
    has_separator_space = separator != "\t" and separator + " " in leading_lines[start] and not bare_separator
    return _Layout(
        path,
        encoding,
        separator,
        header,
        end,
        has_separator_space,
        has_quoted_header='"' in leading_lines[start],
        title_line_count=start,
    )


def _has_literal_quotes(layout: _Layout) -> bool:
    """Returns whether the quotes of a TSV file are literal, as scripts write them. Spreadsheets quote as in CSV."""
    if not any('"' in line for line in decode_lines(layout.path, layout.encoding)):
        return True
    unquoted_layout = replace(layout, uses_quoting=False)
    if any(_ESCAPED_CELL.fullmatch(cell) for _, cells, _ in unquoted_layout.iterate_records() for cell in cells):
        return False
    try:
        # A program that quotes cells would have doubled every quote inside them.
        return any(
            '"' in cell and cell.replace('"', '""') not in "".join(raw_lines)
            for _, cells, raw_lines in layout.iterate_records()
            for cell in cells
        )
    except InputError:
        return True
