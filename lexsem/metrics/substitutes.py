"""Ranks substitutes, and scores a ranking against annotators' counts (Garí Soler 2021, 3.5)."""

from collections.abc import Mapping, Sequence

import numpy as np


def compute_gap(ranking: Sequence[str], gold: Mapping[str, float]) -> float:
    """Returns the generalized average precision, from 0 to 1.

    Args:
        ranking: The candidates, best first.
        gold: The number of annotators who gave each substitute.
    """
    ideal_sum = _sum_average_weights(np.sort(np.array(list(gold.values()), float))[::-1])
    weights = np.array([gold.get(word, 0) for word in ranking], float)
    return _sum_average_weights(weights) / ideal_sum if ideal_sum else 0.0


def rank_words(words: Sequence[str], scores: np.ndarray) -> list[str]:
    """Returns `words` by descending score. Ties keep their order, and words whose score is NaN come last."""
    return [words[index] for index in np.argsort(-scores, kind="stable")]


def _sum_average_weights(weights: np.ndarray) -> float:
    """Returns the sum of the cumulative mean weights at the ranks whose weight is positive."""
    return float((weights.cumsum() / np.arange(1, len(weights) + 1))[weights > 0].sum())
