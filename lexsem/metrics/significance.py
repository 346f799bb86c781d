"""A paired bootstrap test over items and seeds, and Holm's correction for multiple comparisons."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike


class SeedResults(NamedTuple):
    """One metric in the runs of one setting.

    Attributes:
        values: The metric of each seed, [seeds].
        replicates: The metric of each seed on each resample of the items, [seeds, resamples].
    """

    values: np.ndarray
    replicates: np.ndarray


class Difference(NamedTuple):
    """A difference between two settings, with its 95% interval and its two-sided p-value."""

    difference: float
    low: float
    high: float
    p: float


def compare_settings(first: SeedResults, second: SeedResults) -> Difference | None:
    """Tests the difference between the means over seeds, `second` minus `first`.

    Each replicate of the difference uses one resample of the items, which all runs share, and adds one draw of the
    error of the means over seeds. That error is drawn from Welch's t distribution, since resampling as few as three
    seeds underestimates it. A setting with one seed has no such error.

    Returns:
        The result, or None if no resample has a finite metric in all runs.
    """
    differences = second.replicates.mean(axis=0) - first.replicates.mean(axis=0)
    differences = differences[np.isfinite(differences)]
    if not len(differences):
        return None
    observed_difference = float(second.values.mean() - first.values.mean())
    seed_errors = _draw_seed_errors([first.values, second.values], len(differences))
    low, high = np.percentile(differences + seed_errors, [2.5, 97.5]).tolist()
    null_differences = differences - differences.mean() + seed_errors
    extreme_count = int((abs(null_differences) >= abs(observed_difference)).sum())
    return Difference(observed_difference, low, high, (1 + extreme_count) / (1 + len(differences)))


def _draw_seed_errors(samples: Sequence[np.ndarray], draw_count: int) -> np.ndarray:
    samples = [values for values in samples if len(values) > 1]
    variances = np.array([values.var(ddof=1) / len(values) for values in samples])
    if not variances.any():
        return np.zeros(draw_count)
    # The Welch-Satterthwaite equation.
    degrees_of_freedom = 1 / ((variances / variances.sum()) ** 2 / [len(values) - 1 for values in samples]).sum()
    from scipy.special import stdtrit

    # Evenly spaced quantiles in random order have less Monte Carlo error than independent draws.
    probabilities = (np.random.default_rng(1).permutation(draw_count) + 0.5) / draw_count
    return np.sqrt(variances.sum()) * stdtrit(degrees_of_freedom, probabilities)


def adjust_holm(p_values: ArrayLike) -> np.ndarray:
    """Returns Holm's adjusted p-values in the order of `p_values`. They control the family-wise error rate.

    >>> adjust_holm([0.04, 0.01, 0.03]).tolist()
    [0.06, 0.03, 0.06]
    """
    values = np.asarray(p_values, dtype=float)
    order = np.argsort(values)
    adjusted_values = np.empty_like(values)
    adjusted_values[order] = np.maximum.accumulate(values[order] * np.arange(len(values), 0, -1))
    return np.minimum(adjusted_values, 1)
