"""Selects the reader for a table's format, and counts the rows that are read and dropped."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from textwrap import shorten

from lexsem.corpora.ledger import Ledger
from lexsem.corpora.lines import normalize_encoding
from lexsem.corpora.tables import arrow, delimited, json_records, workbook
from lexsem.corpora.tables.columns import Columns
from lexsem.corpora.tables.rows import Origin, Row, is_blank
from lexsem.errors import InputError

type Source = str | Path | Mapping[str, str]  # a table, or one row's cells

REPEATED_HEADER = "repeated header"

_TEXT_READERS = {
    ".csv": delimited.read_delimited,
    ".tsv": delimited.read_delimited,
    ".txt": delimited.read_delimited,
    ".jsonl": json_records.read_json,
    ".ndjson": json_records.read_json,
    ".json": json_records.read_json,
}
_BINARY_READERS = {".parquet": arrow.read_parquet, ".xlsx": workbook.read_workbook}
TABLE_SUFFIXES = (*_TEXT_READERS, *_BINARY_READERS)


def read_table(
    path: Source,
    ledger: Ledger,
    columns: Mapping[str, str | None] | None = None,
    *,
    required: Sequence[str],
    optional: Sequence[str] = (),
    encoding: str = "utf-8",
) -> Iterator[Row]:
    """Yields the data rows, keyed by logical column, and counts all other rows in `ledger`.

    Args:
        path: A table in any supported format.
        ledger: Receives the counts of rows read and dropped, and the names of unused columns.
        columns: The user's header for each logical column whose name differs.
        required: The logical columns that the table must have.
        optional: The logical columns that are read if present.
        encoding: The encoding of a text format.

    Raises:
        InputError: The table is unreadable or malformed, lacks a required column, or has no data rows.
    """
    expected_columns, has_data = Columns(required, optional, columns or {}), False
    for row in scan_table(path, ledger, expected_columns, encoding):
        if reason := get_unusable_reason(row, expected_columns):
            ledger.drop(reason)
        else:
            has_data = True
            yield row
    if not has_data:
        raise InputError(f"{path} has no rows of data.")


def scan_table(source: Source, ledger: Ledger, columns: Columns, encoding: str = "utf-8") -> Iterator[Row]:
    """Yields every row of `source`, including empty ones. Only lines that are not rows are dropped in `ledger`."""
    try:
        for row in _open_table(source, columns, encoding):
            ledger.read += 1
            if row.skip_reason:
                ledger.drop(row.skip_reason)
            else:
                columns.check_duplicates(row)
                yield row
    except OSError as error:
        raise InputError(f"{source} cannot be read: {error.strerror or error}.") from error
    for noun, names in (("column", columns.unused_columns), ("sheet", columns.unused_sheets)):
        name_list = shorten(", ".join(map(repr, names)), 400, placeholder=" …")
        ledger.note(f"{noun}{'s' * (len(names) > 1)} not used: {name_list}", len(names))


def get_unusable_reason(row: Row, columns: Columns) -> str | None:
    """Returns why `row` holds no data in `columns`, or None if it holds some."""
    if row.is_blank:
        return "empty row" if all(map(is_blank, row.values)) else f"empty {columns.required[0]}"
    return REPEATED_HEADER if row.origin.has_header and columns.is_header(row) else None


def _open_table(source: Source, columns: Columns, encoding: str) -> Iterator[Row]:
    suffix = "" if isinstance(source, Mapping) else Path(source).suffix.lower()
    if normalize_encoding(encoding) != "utf-8" and suffix not in _TEXT_READERS:
        raise InputError(f"data.encoding={encoding} applies only to text files: {', '.join(_TEXT_READERS)}. Remove it.")
    if isinstance(source, Mapping):
        origin = Origin("The command", "item", has_header=False)
        return iter([Row(origin, 1, columns.validate_item(source), list(source), list(source.values()))])
    # One slash only, since `Path` collapses the two of hf://.
    if str(source).startswith("hf:/"):
        return arrow.read_hub_dataset(str(source).removeprefix("hf:").strip("/"), columns)
    path = Path(source).expanduser()
    if not path.exists():
        raise InputError(f"{path} does not exist (resolved to {path.resolve()}). Check data.path.")
    if path.is_dir():
        return arrow.read_saved_dataset(path, columns)
    if suffix in _TEXT_READERS:
        return _TEXT_READERS[suffix](path, columns, encoding)
    if suffix in _BINARY_READERS:
        return _BINARY_READERS[suffix](path, columns)
    raise InputError(f"{path} is not in a supported table format. Save it as one of: {', '.join(TABLE_SUFFIXES)}.")
