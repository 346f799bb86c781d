"""Copying of an input table's columns to an output table that has additional columns."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import chain, count

from lexsem.corpora.tables.rows import Row


class PassthroughColumns:
    """Assigns a unique key to each column of `rows`, whose headers may differ, repeat a name or leave one empty.

    Args:
        rows: All input rows.
        logical_columns: Columns that every output row has under their logical name, regardless of the input header.
        added_columns: The columns that the output adds. An input column with such a name gets the prefix `input_`.

    Attributes:
        header: The header text of each key, in order.
        renamed: The key of each input column that collides with one of `added_columns`.
    """

    def __init__(self, rows: Iterable[Row], logical_columns: Sequence[str], added_columns: Sequence[str]) -> None:
        columns = dict.fromkeys(column for row in rows for column in _number_occurrences(tuple(row.header)))
        columns |= dict.fromkeys((name, 1) for name in logical_columns)
        reserved_keys = {*added_columns, *(name for name, _ in columns)}
        self.header: dict[str, str] = {}
        self.renamed: dict[str, str] = {}
        self._logical_columns = logical_columns
        self._keys: dict[tuple[str, int], str] = {}
        for name, occurrence in columns:
            key, collides = name, name in added_columns
            if collides or occurrence > 1:
                base_key = f"input_{name}" if collides else name
                candidates = chain([base_key], (f"{base_key}_{number}" for number in count(2)))
                reserved_keys.add(key := next(key for key in candidates if key not in reserved_keys))
            if collides:
                self.renamed.setdefault(name, key)
            self._keys[name, occurrence], self.header[key] = key, key if collides else name

    def copy_values(self, row: Row) -> dict[str, object]:
        """Returns the values of `row` by key."""
        keys = map(self._keys.__getitem__, _number_occurrences(tuple(row.header)))
        values = dict(zip(keys, row.values, strict=True))
        return values | {name: row.cells.get(name) for name in self._logical_columns if name not in values}


@lru_cache(maxsize=64)
def _number_occurrences(header: tuple[str, ...]) -> list[tuple[str, int]]:
    counts, columns = Counter[str](), []
    for name in header:
        counts[name] += 1
        columns.append((name, counts[name]))
    return columns
