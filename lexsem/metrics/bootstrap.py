"""95% percentile bootstrap intervals."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import ArrayLike

from lexsem.results import Estimate, Resampled

_RESAMPLE_COUNT = 1000


def bootstrap(statistic: Callable[..., float], *columns: ArrayLike) -> Estimate:
    """Returns `statistic(*columns)` with its 95% interval over resamples of the rows.

    The seed is fixed, so two calls with the same number of rows use the same resamples and can be paired.

    Args:
        statistic: Maps one array for each column to a number. Resamples for which it is NaN are ignored.
        *columns: Arrays whose first axes have the same length.
    """
    arrays = [np.asarray(column) for column in columns]
    row_count, rng = len(arrays[0]), np.random.default_rng(0)
    resamples = (rng.integers(row_count, size=row_count) for _ in range(_RESAMPLE_COUNT))
    replicates = np.array([statistic(*(array[indices] for array in arrays)) for indices in resamples])
    valid_replicates = replicates[~np.isnan(replicates)]
    low, high = np.percentile(valid_replicates, [2.5, 97.5]) if len(valid_replicates) else (np.nan, np.nan)
    estimate = Resampled(float(statistic(*arrays)), float(low), float(high))
    estimate.replicates, estimate.row_count = replicates, row_count
    return estimate


def bootstrap_sums(
    statistic: Callable[[np.ndarray], float], rows: ArrayLike, groups: Sequence[str] | None = None
) -> Estimate:
    """Returns a statistic of the column sums, with its 95% interval.

    Args:
        statistic: Maps the column sums, [columns], to a number.
        rows: [rows, columns].
        groups: Each row's group. Whole groups are resampled, since their rows are not independent. None resamples rows.
    """
    values = np.asarray(rows, dtype=float)
    groups = list(map(str, range(len(values)))) if groups is None else groups
    group_names, group_indices = np.unique(np.array(groups, dtype=object), return_inverse=True)
    group_sums = np.zeros((len(group_names), values.shape[1]))
    np.add.at(group_sums, group_indices, values)
    return bootstrap(lambda resample: statistic(resample.sum(axis=0)), group_sums)


def bootstrap_mean(values: ArrayLike, groups: Sequence[str]) -> Estimate:
    """Returns the mean of `values`, with its 95% interval over resamples of `groups`, which has one for each value."""
    return bootstrap_sums(lambda sums: sums[0] / sums[1], np.column_stack([values, np.ones(len(groups))]), groups)
