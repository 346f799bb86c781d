"""Agreement between the predicted and the gold order of a scale's words (Garí Soler 2021, 8.2.3)."""

import numpy as np

ORDERING_METRICS = {"pairwise_accuracy": "P-ACC", "tau": "Kendall's tau", "rho": "Spearman's rho"}


def compute_ordering_sums(scores: np.ndarray, gold: np.ndarray, tie: float = 0.0) -> np.ndarray:
    """Scores one scale by each of `ORDERING_METRICS`. An undefined correlation counts as 0.

    Args:
        scores: [words, layers], the predicted intensities.
        gold: [words], the gold ranks.
        tie: A word whose score is within this distance of the next lower score gets the same rank.

    Returns:
        [layers, metrics, 2]: each weighted value and its weight, to be summed over scales. Accuracy and tau-b are
        weighted by the number of pairs. Rho is weighted by the number of words, if there are at least three.
    """
    order, word_count = scores.argsort(axis=0), len(gold)
    starts_new_rank = np.diff(np.take_along_axis(scores, order, 0), axis=0, prepend=-np.inf) > tie
    ranks = np.take_along_axis(starts_new_rank.cumsum(axis=0), order.argsort(axis=0), 0).T
    predicted_signs, gold_signs = np.sign(ranks[:, :, None] - ranks[:, None]), np.sign(gold[:, None] - gold)
    pair_count, rho_weight = word_count * (word_count - 1) / 2, word_count * (word_count > 2)
    correct_counts = ((predicted_signs == gold_signs).sum(axis=(1, 2)) - word_count) / 2
    tau = _compute_integer_cosines(predicted_signs.reshape(len(ranks), -1), gold_signs.ravel())
    # A row's sum of signs is twice the word's centered rank.
    rho = _compute_integer_cosines(predicted_signs.sum(axis=2), gold_signs.sum(axis=1))
    weighted_values = np.column_stack([correct_counts, tau * pair_count, rho * rho_weight])
    weights = np.array([pair_count, pair_count, rho_weight], float)
    return np.stack(np.broadcast_arrays(weighted_values, weights), axis=2)


def compute_weighted_mean(sums: np.ndarray) -> float:
    """Returns a sum of weighted values divided by the sum of their weights, or NaN if that is 0."""
    return sums[0] / sums[1] if sums[1] else np.nan


def _compute_integer_cosines(rows: np.ndarray, vector: np.ndarray) -> np.ndarray:
    """Returns the cosine of each row with `vector`, or 0 if one is zero. A nonzero integer norm is at least 1."""
    return rows @ vector / np.maximum(np.sqrt(np.vecdot(rows, rows) * (vector @ vector)), 1)
