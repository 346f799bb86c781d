"""Correlations between predicted and gold scores, each [items]. An undefined correlation is NaN."""

import numpy as np
from scipy.stats import rankdata


def compute_uncentered_pearson(predicted: np.ndarray, gold: np.ndarray) -> float:
    """Returns sum(xy) / sqrt(sum(x²) sum(y²)), CoSimLex's metric of change, which is sensitive to the scores' signs."""
    norm = np.linalg.norm(predicted) * np.linalg.norm(gold)
    return float(predicted @ gold / norm) if norm else np.nan


def compute_pearson(predicted: np.ndarray, gold: np.ndarray) -> float:
    """Returns Pearson's correlation, or NaN if an array is empty or constant."""
    if not len(gold) or not np.ptp(predicted) or not np.ptp(gold):
        return np.nan
    return compute_uncentered_pearson(predicted - predicted.mean(), gold - gold.mean())


def compute_spearman(predicted: np.ndarray, gold: np.ndarray) -> float:
    """Returns Spearman's correlation, with average ranks for ties."""
    return compute_pearson(rankdata(predicted), rankdata(gold))


def compute_harmonic_correlation(predicted: np.ndarray, gold: np.ndarray) -> float:
    """Returns the harmonic mean of Pearson's and Spearman's correlations, or NaN if their signs differ."""
    r, rho = compute_pearson(predicted, gold), compute_spearman(predicted, gold)
    return 2 * r * rho / (r + rho) if r * rho > 0 else np.nan
