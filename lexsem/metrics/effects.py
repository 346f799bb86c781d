"""Effect sizes. Cohen's d is computed from sums, so that its data can be streamed and resampled."""

import numpy as np
from scipy.stats import rankdata


def compute_moments(values: np.ndarray) -> np.ndarray:
    """Returns [values, 3], whose column sums are the count, the sum and the sum of squares."""
    values = np.asarray(values, float)
    return np.column_stack([np.ones(len(values)), values, values**2])


def compute_cohens_d(sums: np.ndarray) -> float:
    """Returns the first sample's mean minus the second's, in pooled standard deviations, or NaN if that is undefined.

    Args:
        sums: [6], the column sums of `compute_moments` for the first sample and then for the second.
    """
    counts, totals, squared_totals = np.reshape(sums, (2, 3)).T
    if counts.min() < 1 or counts.sum() < 3:
        return np.nan
    variance = (squared_totals - totals**2 / counts).sum() / (counts.sum() - 2)
    return float(-np.diff(totals / counts)[0] / np.sqrt(variance)) if variance > 0 else np.nan


def compute_common_language_effect(values: np.ndarray, first_group_mask: np.ndarray) -> float:
    """Returns the probability that a value of the first group exceeds one of the second, or NaN if a group is empty.

    This is the Mann-Whitney U divided by its maximum, so a tie counts as a half.
    """
    first_count, second_count = first_group_mask.sum(), (~first_group_mask).sum()
    if not first_count * second_count:
        return np.nan
    u_statistic = rankdata(values)[first_group_mask].sum() - first_count * (first_count + 1) / 2
    return float(u_statistic / (first_count * second_count))
