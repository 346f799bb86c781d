"""Dominance analysis (Budescu 1993): the part of a linear regression's r² that each predictor accounts for."""

from collections.abc import Mapping
from functools import cache
from itertools import combinations
from statistics import fmean

import numpy as np


def compute_dominance(predictors: Mapping[str, np.ndarray], outcome: np.ndarray) -> dict[str, float]:
    """Returns each predictor's general dominance weight. The weights sum to the r² of the full regression.

    Args:
        predictors: By name, [items], or [items, columns] for a predictor such as a one-hot category.
        outcome: [items].
    """

    @cache
    def compute_r2(names: frozenset[str]) -> float:
        design_matrix = np.column_stack([np.ones(len(outcome)), *(predictors[name] for name in sorted(names))])
        residuals = outcome - design_matrix @ np.linalg.lstsq(design_matrix, outcome)[0]
        return float(1 - residuals.var() / outcome.var())

    def compute_mean_increment(name: str, subset_size: int) -> float:
        subsets = map(frozenset, combinations(sorted(set(predictors) - {name}), subset_size))
        return fmean(compute_r2(subset | {name}) - compute_r2(subset) for subset in subsets)

    return {name: fmean(compute_mean_increment(name, size) for size in range(len(predictors))) for name in predictors}
