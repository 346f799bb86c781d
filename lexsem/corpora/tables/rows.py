"""A row of a user's table, and the parsing of its cells as text, numbers and splits."""

import math
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from decimal import Decimal

from lexsem.corpora.tables.split_names import parse_split_name
from lexsem.errors import InputError, abbreviate_text
from lexsem.records import Split

MAX_CELL_LENGTH = 100_000
ABOVE_HEADER = "line above the header"

_NUMBER = re.compile(r"[+-]?(\d+([.,]\d*)?|[.,]\d+)(e[+-]?\d+)?", re.IGNORECASE)
_SURROGATE = re.compile("[\ud800-\udfff]")
_AMBIGUOUS_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2}[.,]\d{3}")


@dataclass(frozen=True, slots=True)
class Origin:
    """The file, sheet or split that rows come from.

    Attributes:
        unit: The term for a row in error messages: "line", "row" or "item".
        decimal_comma: Whether the comma in a number such as 1,234 is a decimal separator.
    """

    name: str
    unit: str
    decimal_comma: bool = False
    has_header: bool = True

    def make_error(self, position: int, message: str) -> InputError:
        """Returns an `InputError` whose message starts with the source's name and `position`."""
        return InputError(f"{self.name}, {self.unit} {position}: {message}")


@dataclass(frozen=True, slots=True)
class Row:
    """The cells of one row by logical column. An absent column reads as empty.

    Attributes:
        position: The number of the line, row or item, counted from 1.
        header: The names of all columns of the source row, including those that `cells` omits.
        values: The value of each column in `header`.
        skip_reason: Set for a line that is not a data row, such as a title.
    """

    origin: Origin
    position: int
    cells: Mapping[str, object]
    header: Sequence[str] = ()
    values: Iterable[object] = ()
    skip_reason: str | None = None

    @property
    def is_blank(self) -> bool:
        """Whether all logical columns are empty. Other columns may have values."""
        return all(map(is_blank, self.cells.values()))

    def make_error(self, message: str) -> InputError:
        """Returns an `InputError` whose message starts with this row's file and position."""
        return self.origin.make_error(self.position, message)

    @contextmanager
    def locate_errors(self) -> Iterator[None]:
        """Prefixes this row's file and position to any `InputError` raised in the block."""
        try:
            yield
        except InputError as error:
            raise self.make_error(str(error)) from error

    def get_raw_text(self, column: str) -> str:
        """Returns the cell exactly as written, which is the text that offsets refer to."""
        return self._convert_to_text(column, self.cells.get(column))

    def get_text(self, column: str) -> str:
        """Returns the cell without outer whitespace, with LF line breaks and in NFC."""
        return _normalize_text(self.get_raw_text(column))

    def get_texts(self, column: str) -> list[str]:
        """Returns the non-empty normalized texts of a cell that holds one value or a list."""
        cell = self.cells.get(column)
        values = cell if isinstance(cell, list) else [cell]
        return [text for value in values if (text := _normalize_text(self._convert_to_text(column, value)))]

    def parse_number(self, column: str, expected: str = "a number") -> float:
        """Returns the cell as a finite number. `expected` describes a valid value in the error message."""
        text = self.get_text(column).replace("−", "-")
        decimal_text = text.replace(",", ".")
        if not _NUMBER.fullmatch(text) or not math.isfinite(float(decimal_text)):
            raise self.make_error(f"{column} is {abbreviate_text(text)}, which is not {expected}.")
        if "," in text and _AMBIGUOUS_THOUSANDS.fullmatch(text) and not self.origin.decimal_comma:
            raise self.make_error(f"{column} {text!r} is ambiguous. Write {decimal_text} or {text.replace(',', '')}.")
        return float(decimal_text)

    def parse_index(self, column: str) -> int:
        """Returns the cell as a non-negative integer, such as a character offset or a token index."""
        text, expected = self.get_text(column), "a non-negative integer"
        # pandas writes 4.0 in a column with missing values, but 4.000 could be four thousand.
        number = self.parse_number(column, expected)
        if number < 0 or not number.is_integer() or _AMBIGUOUS_THOUSANDS.fullmatch(text):
            raise self.make_error(f"{column} is {abbreviate_text(text)}, which is not {expected}.")
        return int(number)

    def parse_split(self) -> Split | None:
        """Returns the split that the `split` column names, or None if the cell is empty."""
        text = self.get_text("split")
        if (split := parse_split_name(text)) is None and text:
            raise self.make_error(
                f"the split {abbreviate_text(text)} is unknown. Use train, validation (or dev) or test."
            )
        return split

    def _convert_to_text(self, column: str, value: object) -> str:
        match value:
            case str() if len(value) > MAX_CELL_LENGTH:
                raise self.make_error(f"{column} has {len(value):,} characters; the limit is {MAX_CELL_LENGTH:,}.")
            case str() if not value.isascii() and _SURROGATE.search(value):
                raise self.make_error(
                    f"{column} has an unpaired UTF-16 surrogate: {abbreviate_text(value)}. Remove it."
                )
            case str():
                return value
            case _ if is_blank(value):
                return ""
            case bool():
                return str(value).lower()
            case int() | float() | Decimal():
                return str(value).removesuffix(".0")
        type_name = "nested object" if isinstance(value, dict | tuple) else type(value).__name__
        raise self.make_error(f"{column} holds a {type_name} value. Store one text or number in that cell.")


def is_blank(cell: object) -> bool:
    """Returns whether `cell` is None, NaN or only whitespace."""
    if isinstance(cell, str):
        return not cell.strip()
    return cell is None or (isinstance(cell, float) and math.isnan(cell))


def _normalize_text(text: str) -> str:
    return unicodedata.normalize("NFC", text.strip().replace("\r\n", "\n").replace("\r", "\n"))
