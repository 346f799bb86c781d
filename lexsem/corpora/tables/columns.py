"""Matching of logical column names to the header of a user's table."""

import unicodedata
from collections.abc import Mapping, Sequence
from datetime import date
from textwrap import shorten

from lexsem.corpora.tables.rows import Row, is_blank
from lexsem.errors import InputError

HEADER_SEARCH_ROWS = 50


class Columns:
    """The logical columns that a reader expects, and their matching to a header.

    Args:
        required: The columns that the table must have.
        optional: The columns that are read if present.
        user_headers: The header text of each column that the user has renamed. These columns are mandatory too.
        allow_plain_list: Whether a one-column table without a header supplies the only required column.
        allow_unnamed_values: Whether a delimited row may have values under the empty names that end its header.

    Attributes:
        unused_columns: The names of the table's columns that are not read, as an ordered set.
        unused_sheets: The names of the workbook's sheets that are not read.
    """

    def __init__(
        self,
        required: Sequence[str],
        optional: Sequence[str],
        user_headers: Mapping[str, str | None],
        *,
        allow_plain_list: bool = False,
        allow_unnamed_values: bool = False,
    ) -> None:
        logical_columns = [*required, *optional]
        self.required, self.allow_unnamed_values = required, allow_unnamed_values
        self.unused_columns: dict[str, None] = {}
        self.unused_sheets: list[str] = []
        self._duplicates: list[tuple[list[int], str]] = []  # of the last header: column indices and error message
        self.user_headers = {column: str(name) for column, name in user_headers.items() if name is not None}
        if unknown_columns := [column for column in self.user_headers if column not in logical_columns]:
            raise InputError(
                f"data.columns.{unknown_columns[0]} is not read from this table. "
                f"Use one of: {', '.join(logical_columns)}."
            )
        self._mandatory_columns = [
            column for column in logical_columns if column in required or column in self.user_headers
        ]
        # With data.columns.lemma=word, the header "word" no longer matches the optional column `word`.
        assigned_keys = {_normalize_name(name) for name in self.user_headers.values()}
        self._names = {
            column: self.user_headers.get(column, column)
            for column in logical_columns
            if column in self._mandatory_columns or column not in assigned_keys
        }
        self._keys = {column: _normalize_name(name) for column, name in self._names.items()}
        self.allow_plain_list = allow_plain_list and len(required) == 1 and not self.user_headers

    def __contains__(self, column: str) -> bool:
        return column in self._names

    def find_missing(self, header: Sequence[object]) -> list[str]:
        """Returns the mandatory columns that `header` lacks."""
        keys = set(map(_normalize_name, header))
        return [column for column in self._mandatory_columns if self._keys[column] not in keys]

    def find_header(self, rows: Sequence[Sequence[object]], scores: Sequence[int]) -> int:
        """Returns the index of the header among `rows`.

        The header is the first row that has all mandatory columns and the most optional ones. If no row has all
        mandatory columns, it is the row with the highest value in `scores`.
        """

        def rank_row(index: int) -> tuple[bool, int]:
            if self.find_missing(rows[index]):
                return False, scores[index]
            return True, len(set(self._keys.values()).intersection(map(_normalize_name, rows[index])))

        return max(range(len(rows)), key=rank_row)

    def is_header(self, row: Row) -> bool:
        """Returns whether every value of `row` repeats the name of its column."""
        return all(
            _normalize_name(cell) == self._keys[column] for column, cell in row.cells.items() if column != "split"
        ) and all(
            _normalize_name(value) == _normalize_name(name)
            for name, value in zip(row.header, row.values, strict=True)
            if name
        )

    def require_columns(self, header: Sequence[object], location: str) -> None:
        """Raises an `InputError` that starts with `location` if `header` lacks a mandatory column."""
        if missing_columns := self.find_missing(header):
            column = missing_columns[0]
            header_text = ", ".join(repr(str(name).strip()) for name in header if not is_blank(name))
            raise InputError(
                f"{location}: there is no column {self._names[column]!r}. "
                f"Found: {shorten(header_text, 400, placeholder=' …') or 'nothing'}. "
                f"Set the column's header with data.columns.{column}=NAME."
            )

    def find_indices(self, header: Sequence[object], location: str) -> dict[str, int]:
        """Returns the index of each logical column that `header` has, and records duplicate and unused columns."""
        keys = [_normalize_name(name) for name in header]
        indices, self._duplicates = {}, []
        for column, key in self._keys.items():
            matching_indices = [index for index, other in enumerate(keys) if other == key]
            if column in self.user_headers:
                matching_indices = [
                    index for index in matching_indices if header[index] == self.user_headers[column]
                ] or matching_indices
            if len(matching_indices) > 1:
                self._duplicates.append(
                    (matching_indices, f"{location}: {len(matching_indices)} columns are called {key!r}")
                )
            if matching_indices:
                indices[column] = matching_indices[0]
        for name, key in zip(header, keys, strict=True):
            if key and key not in self._keys.values():
                self.unused_columns[str(name).strip()] = None
        return indices

    def check_duplicates(self, row: Row) -> None:
        """Raises `InputError` if columns that have one name, such as `ID` and `id`, have different values in `row`."""
        for indices, message in self._duplicates:
            values = list(row.values)
            if any(values[index] != values[indices[0]] for index in indices) and not self.is_header(row):
                raise InputError(f"{message}, and they differ in {row.origin.unit} {row.position}. Rename all but one.")

    def validate_item(self, cells: Mapping[str, str]) -> Mapping[str, str]:
        """Returns the cells of one `column=text` item, and raises `InputError` for an unknown or missing column.

        A table may have unused columns, but on the command line an unknown name is probably misspelled.
        """
        if cells.keys() - self._names.keys() or self.find_missing(list(cells)):
            optional_columns = [column for column in self._names if column not in self._mandatory_columns]
            raise InputError(
                f"This model requires {', '.join(self._mandatory_columns)}, "
                f"and optionally takes {', '.join(optional_columns)}. "
                f"The command gives {', '.join(cells)}."
            )
        return cells

    def require_indices(self, header: Sequence[object], location: str) -> dict[str, int]:
        """Returns the result of `find_indices`, after `require_columns` has checked `header`."""
        self.require_columns(header, location)
        return self.find_indices(header, location)


def _normalize_name(name: object) -> str:
    # Concatenating files leaves a byte-order mark before each repeated header.
    text = str(name).lstrip("\ufeff") if isinstance(name, (str, int, float, date)) else ""
    return " ".join(unicodedata.normalize("NFC", text).casefold().split())
