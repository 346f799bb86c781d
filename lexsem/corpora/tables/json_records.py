"""Reader for JSON Lines and for a JSON list of objects."""

import json
from collections.abc import Iterable, Iterator
from itertools import groupby
from pathlib import Path

from lexsem.corpora.ledger import BLANK_LINE
from lexsem.corpora.lines import decode_lines
from lexsem.corpora.tables.columns import Columns
from lexsem.corpora.tables.rows import Origin, Row, is_blank

_MAX_INTEGER_DIGITS = 640  # the smallest limit that sys.set_int_max_str_digits accepts


class _ObjectWithRepeatedKeys(dict[str, object]):
    """A JSON object that also stores the key-value pairs that a dict would overwrite."""

    def __init__(self, pairs: list[tuple[str, object]]) -> None:
        super().__init__(pairs)
        self.pairs = pairs


def _build_object(pairs: list[tuple[str, object]]) -> dict[str, object]:
    fields = dict(pairs)
    return fields if len(fields) == len(pairs) else _ObjectWithRepeatedKeys(pairs)


_DECODER = json.JSONDecoder(
    object_pairs_hook=_build_object,
    parse_int=lambda digits: int(digits) if len(digits) <= _MAX_INTEGER_DIGITS else digits,
)
_BLANK = object()


def read_json(path: Path, columns: Columns, encoding: str) -> Iterator[Row]:
    """Yields a row for each object in `path`. The objects may differ in their keys."""
    is_list = next((line for line in decode_lines(path, encoding) if line.strip()), "").lstrip().startswith("[")
    origin = Origin(str(path), "item" if is_list else "line")
    items = _parse_json("".join(decode_lines(path, encoding)), path, 1) if is_list else None

    def iterate_objects() -> Iterator[tuple[int, tuple[str, ...], tuple[object, ...] | None]]:
        for position, value in enumerate(items if isinstance(items, list) else _parse_json_lines(path, encoding), 1):
            if isinstance(value, _ObjectWithRepeatedKeys):
                yield position, tuple(key for key, _ in value.pairs), tuple(cell for _, cell in value.pairs)
            elif isinstance(value, dict):
                yield position, tuple(value), tuple(value.values())
            elif value is _BLANK:
                yield position, (), None
            else:
                raise origin.make_error(position, 'a row must be a JSON object, as in {"word": "bank"}.')

    _check_columns((keys for _, keys, _ in iterate_objects()), columns, path)
    header: tuple[str, ...] = ()
    indices: dict[str, int] = {}
    for position, keys, values in iterate_objects():
        if values is None:
            yield Row(origin, position, {}, skip_reason=BLANK_LINE)
            continue
        if keys != header:
            header, indices = keys, columns.find_indices(keys, f"{path}, {origin.unit} {position}")
        yield Row(origin, position, {column: values[index] for column, index in indices.items()}, header, values)


def _check_columns(headers: Iterable[tuple[str, ...]], columns: Columns, path: Path) -> None:
    """Raises `InputError` if no object has a mandatory column. An object may omit its empty cells."""
    seen_keys: dict[str, None] = {}
    for header, _ in groupby(headers):
        if not columns.find_missing(header):
            return
        seen_keys.update(dict.fromkeys(header))
    if seen_keys:
        columns.require_columns(list(seen_keys), str(path))


def _parse_json_lines(path: Path, encoding: str) -> Iterator[object]:
    for line_number, line in enumerate(decode_lines(path, encoding), 1):
        yield _BLANK if is_blank(line) else _parse_json(line.rstrip(), path, line_number)


def _parse_json(text: str, path: Path, first_line: int) -> object:
    try:
        return _DECODER.decode(text)
    except RecursionError:
        raise Origin(str(path), "line").make_error(first_line, "the JSON is nested too deeply to be read.") from None
    except json.JSONDecodeError as error:
        raise Origin(str(path), "line").make_error(
            first_line + error.lineno - 1,
            f"this is not valid JSON ({error.msg}: column {error.colno}). "
            "Write one object per line, or one list of objects.",
        ) from error
