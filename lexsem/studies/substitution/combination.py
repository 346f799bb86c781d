"""A learned combination of the scores of candidate substitutes."""

import numpy as np

from lexsem.studies.classifiers import fit_logistic_regression


def combine_scores(
    features: np.ndarray, gold_weights: np.ndarray, usage_indices: np.ndarray, train_mask: np.ndarray
) -> np.ndarray:
    """Scores candidates by a logistic regression on their features, centered on the mean of each usage's candidates.

    Args:
        features: [candidates, features]. NaN counts as the usage's mean.
        gold_weights: The number of annotators who gave each candidate, [candidates].
        usage_indices: The index of each candidate's usage, [candidates].
        train_mask: Whether the regression is fitted on each usage, [usages].

    Returns:
        The log-odds that each candidate is a substitute, or the first feature if all training candidates are.
    """

    def sum_by_usage(values: np.ndarray) -> np.ndarray:
        return np.stack([np.bincount(usage_indices, column) for column in values.T], axis=1)

    means = sum_by_usage(np.nan_to_num(features)) / np.maximum(sum_by_usage(~np.isnan(features)), 1)
    scaled, train_rows = np.nan_to_num(features - means[usage_indices]), train_mask[usage_indices]
    scaled /= scaled[train_rows].std(axis=0) + 1e-9
    is_substitute = gold_weights > 0
    if is_substitute[train_rows].all():
        return scaled[:, 0]
    sample_weights = np.maximum(gold_weights, 1)
    return fit_logistic_regression(
        scaled, is_substitute, train_rows, preprocess=None, alpha=10, max_iterations=1000, sample_weights=sample_weights
    ).logits
