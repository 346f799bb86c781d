"""Classification metrics of predicted and gold labels, each [items]. The positive class is label 1."""

import numpy as np

from lexsem.metrics.correlations import compute_pearson


def compute_accuracy(predicted: np.ndarray, gold: np.ndarray) -> float:
    """Returns the fraction of correct predictions."""
    return float(np.mean(predicted == gold))


def compute_precision(predicted: np.ndarray, gold: np.ndarray) -> float:
    """Returns the precision of label 1, or 0 if it is never predicted."""
    return float(np.sum((predicted == 1) & (gold == 1)) / max(np.sum(predicted == 1), 1))


def compute_recall(predicted: np.ndarray, gold: np.ndarray) -> float:
    """Returns the recall of label 1, or 0 if no gold label is 1."""
    return compute_precision(gold, predicted)


def compute_f1(predicted: np.ndarray, gold: np.ndarray) -> float:
    """Returns the F1 of label 1, or 0 if neither array has it."""
    return float(2 * np.sum((predicted == 1) & (gold == 1)) / max(np.sum(predicted == 1) + np.sum(gold == 1), 1))


def compute_matthews_correlation(predicted: np.ndarray, gold: np.ndarray) -> float:
    """Returns the Matthews correlation of binary labels, which equals Pearson's, or NaN if an array is constant."""
    return compute_pearson(predicted.astype(float), gold.astype(float))
