"""The input rows of a model that defines vectors: CoDWoE's JSON, another table with lists, or a NumPy array."""

from collections.abc import Iterator, Mapping
from functools import partial
from pathlib import Path

import numpy as np

from lexsem.corpora.ledger import Ledger
from lexsem.corpora.lines import require_file
from lexsem.corpora.queries import Query, QuerySchema
from lexsem.corpora.tables.rows import Origin, Row, is_blank
from lexsem.corpora.target_columns import UnusableRowError
from lexsem.errors import InputError

_NOT_FINITE = "vector is not finite"


def build_vector_schema(dimensions: Mapping[str, int]) -> QuerySchema[np.ndarray]:
    """Returns the schema of a table with a column for each kind of vector in `dimensions`."""
    return QuerySchema(list(dimensions), ("id",), partial(_parse_vectors, dimensions=dimensions))


def read_array_queries(path: Path, ledger: Ledger, dimensions: Mapping[str, int]) -> Iterator[Query[np.ndarray]]:
    """Yields a query for each row of the .npy file `path`, whose width is the sum of `dimensions`.

    The row index is the `id`.
    """
    total_dimension = sum(dimensions.values())
    requirement = f"{require_file(path)} must be a NumPy array with a row of {total_dimension} numbers for each item"
    try:
        matrix = np.lib.format.open_memmap(path, mode="r")
    except (ValueError, TypeError, EOFError) as error:
        raise InputError(f"{requirement}: {error}") from error
    if matrix.shape[1:] != (total_dimension,) or matrix.dtype.kind not in "fiu" or not len(matrix):
        raise InputError(f"{requirement}, but it has the shape {matrix.shape} and the dtype {matrix.dtype}.")
    origin = Origin(str(path), "row")
    for index, values in enumerate(matrix):
        ledger.read += 1
        row, vector = Row(origin, index + 1, {}, ["id"], [index]), np.array(values, np.float32)
        yield Query(row, vector) if np.isfinite(vector).all() else Query(row, None, _NOT_FINITE)


def _parse_vectors(row: Row, _: Ledger, dimensions: Mapping[str, int]) -> np.ndarray:
    vector = np.hstack([_parse_vector(row, kind, dimension) for kind, dimension in dimensions.items()])
    if not np.isfinite(vector).all():
        raise UnusableRowError(_NOT_FINITE)
    return vector


def _parse_vector(row: Row, kind: str, dimension: int) -> np.ndarray:
    if is_blank(cell := row.cells.get(kind)) or cell == []:
        raise UnusableRowError(f"empty {kind}")
    message = f"{kind} must be a list of {dimension} numbers."
    try:
        vector = np.array(cell, np.float32)
    except (ValueError, TypeError, OverflowError) as error:
        raise row.make_error(message) from error
    if vector.shape != (dimension,):
        raise row.make_error(message)
    return vector
