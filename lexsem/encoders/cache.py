"""A disk cache of vectors. SQLite's transactions keep it consistent after a kill and under concurrent writers."""

import sqlite3
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

import numpy as np

from lexsem.errors import InputError

_LOCK_TIMEOUT_SECONDS = 600
_BYTES_PER_KEY = 100  # including its index entry


class VectorCache:
    """An SQLite file with one float32 vector for each key and layer. The oldest are evicted past `capacity_bytes`."""

    def __init__(self, path: Path, dimension: int, capacity_bytes: float) -> None:
        self.path = path
        self.max_rows = int(capacity_bytes // (4 * dimension + _BYTES_PER_KEY))
        with self._open_transaction() as database:
            database.execute("PRAGMA page_size = 32768")
            database.execute("CREATE TABLE IF NOT EXISTS vectors (key, layer, vector, UNIQUE (key, layer))")

    def read_vectors(self, keys: Sequence[str], layers: Sequence[int], output: np.ndarray) -> list[int]:
        """Fills `output` [keys, layers, dimension], and returns the indices of the keys that lack any of `layers`."""
        query = f"SELECT layer, vector FROM vectors WHERE key = ? AND layer IN ({','.join('?' * len(layers))})"
        cache_misses = []
        with self._open_transaction() as database:
            database.execute("BEGIN")
            for index, key in enumerate(keys):
                blob_by_layer = dict(database.execute(query, (key, *layers)))
                if blob_by_layer.keys() == set(layers):
                    output[index] = [np.frombuffer(blob_by_layer[layer], np.float32) for layer in layers]
                else:
                    cache_misses.append(index)
        return cache_misses

    def write_vectors(self, keys: Sequence[str], layers: Sequence[int], vectors: np.ndarray) -> None:
        """Stores float32 `vectors` [keys, layers, dimension] in one transaction. Existing entries are not replaced."""
        rows = (
            (key, layer, vector.tobytes())
            for key, layer_vectors in zip(keys, vectors, strict=True)
            for layer, vector in zip(layers, layer_vectors, strict=True)
        )
        with self._open_transaction() as database:
            database.executemany("INSERT OR IGNORE INTO vectors VALUES (?, ?, ?)", rows)
            database.execute("DELETE FROM vectors WHERE rowid <= (SELECT max(rowid) FROM vectors) - ?", [self.max_rows])

    @contextmanager
    def _open_transaction(self) -> Iterator[sqlite3.Connection]:
        try:
            with closing(sqlite3.connect(self.path, timeout=_LOCK_TIMEOUT_SECONDS)) as database, database:
                yield database
        except sqlite3.DatabaseError as error:
            raise InputError(
                f"The vector cache {self.path} failed: {error}. Delete it, change LEXSEM_CACHE, or set cache=false."
            ) from error


def compute_cached(
    cache: VectorCache | None,
    keys: Sequence[str],
    layers: Sequence[int],
    dimension: int,
    compute_batches: Callable[[list[int]], Iterable[tuple[list[int], np.ndarray]]],
    group_size: int = 1,
) -> np.ndarray:
    """Returns [keys, layers, dimension], computing and storing the rows that `cache` lacks.

    Args:
        cache: The cache, or None to compute every row.
        keys: The cache key of each row.
        layers: The layers of each row.
        dimension: The width of a vector.
        compute_batches: Takes the indices of the groups to compute. Yields, for each batch, indices into those groups'
            rows and the vectors of those rows.
        group_size: The number of consecutive rows that are computed together.
    """
    vectors = np.empty((len(keys), len(layers), dimension), np.float32)
    cache_misses = cache.read_vectors(keys, layers, vectors) if cache else range(len(keys))
    if group_indices := sorted({row // group_size for row in cache_misses}):
        rows = np.array([index * group_size + member for index in group_indices for member in range(group_size)])
        for indices, batch in compute_batches(group_indices):
            vectors[rows[indices]] = batch
            if cache:
                cache.write_vectors([keys[row] for row in rows[indices]], layers, vectors[rows[indices]])
    return vectors
