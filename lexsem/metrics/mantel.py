"""Mantel tests of every pair from two lists of distance matrices."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Literal, NamedTuple

import numpy as np
from scipy.spatial.distance import squareform
from scipy.stats import rankdata
from threadpoolctl import threadpool_limits

from lexsem.errors import validate_choice
from lexsem.runtime.cores import count_available_cores

type Correlation = Literal["pearson", "spearman"]

_MAX_VECTORIZED_ITEMS = 200  # Up to this matrix size, one indexing operation applies all permutations.
_ROW_CHUNK_SIZE = 32
_TIE_TOLERANCE = 1e-6
_Z95 = 1.959964


class MantelResult(NamedTuple):
    """Arrays [first matrices, second matrices], which are NaN where a matrix is constant.

    Attributes:
        r: The correlation.
        p: The two-sided p-value.
        margin: Half the width of the 95% interval of `r`, from each item's influence value.
    """

    r: np.ndarray
    p: np.ndarray
    margin: np.ndarray


def mantel(
    first: Sequence[np.ndarray],
    second: Sequence[np.ndarray],
    method: Correlation = "pearson",
    permutations: int = 999,
    seed: int = 0,
) -> MantelResult:
    """Tests the correlation of each matrix of `first` with each matrix of `second`.

    Args:
        first: Symmetric matrices [items, items], whose rows and columns are permuted together. Permuting dominates
            the cost and is done once for all of `second`, so this should be the shorter list.
        second: Symmetric matrices of the same shape.
        method: The correlation coefficient.
        permutations: The number of random permutations. With 0, `p` is NaN.
        seed: Seeds the permutations.
    """
    uses_ranks = validate_choice("method", method, Correlation) == "spearman"
    item_count = len(first[0])
    left, right = ([_standardize_distances(matrix, uses_ranks) for matrix in side] for side in (first, second))

    item_products = np.array([[np.vecdot(x, y) for y in right] for x in left], float) / (item_count - 1)
    r = item_products.mean(axis=2)
    left_squares, right_squares = (
        np.array([np.vecdot(matrix, matrix) for matrix in side]) / (item_count - 1) for side in (left, right)
    )
    influence = item_products - r[:, :, None] / 2 * (left_squares[:, None] + right_squares)
    margin = _Z95 * 2 * influence.std(axis=2, ddof=1) / np.sqrt(item_count)
    if not permutations:
        return MantelResult(r, np.full_like(r, np.nan), margin)
    orders = np.random.default_rng(seed).permuted(np.tile(np.arange(item_count), (permutations, 1)), axis=1)
    null_r = _sum_permuted_products(left, right, orders) / (item_count * (item_count - 1) / 2)
    p = (1 + (abs(null_r) >= abs(r) - _TIE_TOLERANCE).sum(axis=0)) / (1 + permutations)
    return MantelResult(r, np.where(np.isnan(r), np.nan, p), margin)


def _standardize_distances(matrix: np.ndarray, uses_ranks: bool) -> np.ndarray:
    """Returns the z-scores of the off-diagonal values or their ranks, as a float32 matrix with a zero diagonal."""
    values = squareform(matrix, checks=False)
    values = rankdata(values).astype(float, copy=False) if uses_ranks else values.astype(float)
    has_variance = np.ptp(values) > 0
    values -= values.mean()
    values /= np.sqrt(values @ values / len(values)) if has_variance else np.nan
    return squareform(values.astype(np.float32))


def _sum_permuted_products(left: Sequence[np.ndarray], right: Sequence[np.ndarray], orders: np.ndarray) -> np.ndarray:
    """Returns [orders, left, right], the sums over the upper triangle, in chunks of rows that fit in the CPU cache."""
    item_count = orders.shape[1]

    def sum_chunk(start: int) -> np.ndarray:
        stop = start + _ROW_CHUNK_SIZE
        right_chunks = np.triu([matrix[start:stop, start:] for matrix in right], 1).reshape(len(right), -1)
        row_orders, column_orders = orders[:, start:stop], orders[:, start:]
        if item_count <= _MAX_VECTORIZED_ITEMS:
            flat_indices = (row_orders[:, :, None] * item_count + column_orders[:, None]).reshape(len(orders), -1)
            return np.stack([matrix.take(flat_indices) @ right_chunks.T for matrix in left], axis=1, dtype=float)
        # Gathering whole rows first reads memory sequentially, which is several times as fast as gathering cells.
        sums = [
            [right_chunks @ matrix.take(rows, axis=0).take(columns, axis=1, mode="clip").ravel() for matrix in left]
            for rows, columns in zip(row_orders, column_orders, strict=True)
        ]
        return np.array(sums, float)

    starts = range(0, item_count, _ROW_CHUNK_SIZE)
    if item_count <= _MAX_VECTORIZED_ITEMS:
        return sum(map(sum_chunk, starts), np.zeros(()))
    with threadpool_limits(1), ThreadPoolExecutor(count_available_cores()) as pool:
        return sum(pool.map(sum_chunk, starts), np.zeros(()))
