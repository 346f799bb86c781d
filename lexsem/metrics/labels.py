"""Multi-class metrics of integer labels, with intervals that resample groups of items."""

from collections.abc import Callable, Sequence

import numpy as np
from scipy.sparse import csr_array

from lexsem.metrics.bootstrap import bootstrap
from lexsem.metrics.classification import compute_accuracy
from lexsem.results import Estimate

type PredictedAndGold = tuple[np.ndarray, np.ndarray]


def encode_labels(*labels: np.ndarray) -> list[np.ndarray]:
    """Returns the arrays with each label replaced by an integer id. All arrays use the same ids."""
    ids: dict[str, int] = {}
    return [np.reshape([ids.setdefault(label, len(ids)) for label in array.flat], array.shape) for array in labels]


def compute_macro_f1(predicted: np.ndarray, gold: np.ndarray) -> float:
    """Returns the mean F1 of the labels that occur in either array."""
    return _compute_macro_f1_from_counts(_count_labels(predicted, gold, np.zeros_like(gold)).sum(axis=0))


LABEL_METRICS = {"accuracy": ("Accuracy", compute_accuracy), "f1": ("Macro-F1", compute_macro_f1)}


def estimate_metric(metric: str, predicted: np.ndarray, gold: np.ndarray, groups: Sequence[str]) -> Estimate:
    """Returns `metric`, a key of `LABEL_METRICS`, with its interval over resamples of the items' `groups`."""
    return bootstrap(_build_group_statistic(metric, predicted, gold, groups), np.arange(len(set(groups))))


def estimate_difference(
    metric: str, first: PredictedAndGold, second: PredictedAndGold, groups: Sequence[str]
) -> Estimate:
    """Returns `metric` of `first` minus that of `second`, two tasks on the same items, with its paired interval."""
    score_first, score_second = (_build_group_statistic(metric, *task, groups) for task in (first, second))
    return bootstrap(lambda group_ids: score_first(group_ids) - score_second(group_ids), np.arange(len(set(groups))))


def compute_agreement(predictions: np.ndarray, gold: np.ndarray | None = None) -> np.ndarray:
    """Returns the fraction of items on which each two systems agree, [systems, systems].

    Args:
        predictions: [systems, items].
        gold: [items]. If it is given, the fraction is macro-averaged over the gold labels.
    """
    weights = np.ones(predictions.shape[1]) if gold is None else 1 / np.bincount(gold)[gold]
    return np.array([(predictions == labels) @ weights for labels in predictions]) / weights.sum()


def _build_group_statistic(
    metric: str, predicted: np.ndarray, gold: np.ndarray, groups: Sequence[str]
) -> Callable[[np.ndarray], float]:
    """Returns `metric` as a function of the group ids in a resample."""
    [item_group_ids] = encode_labels(np.array(groups, dtype=object))
    if metric == "f1":
        counts = _count_labels(predicted, gold, item_group_ids)
        return lambda ids: _compute_macro_f1_from_counts(np.bincount(ids, minlength=len(ids)) @ counts)
    correct_counts, sizes = np.bincount(item_group_ids, predicted == gold), np.bincount(item_group_ids)
    return lambda ids: correct_counts[ids].sum() / sizes[ids].sum()


def _count_labels(predicted: np.ndarray, gold: np.ndarray, group_ids: np.ndarray) -> csr_array:
    """Returns [groups, 2 * labels]: the numerator of each label's F1, and then the denominator of each."""
    label_count = max(predicted.max(), gold.max()) + 1
    values = np.concatenate([2.0 * (predicted == gold), np.ones(2 * len(gold))])
    columns = np.concatenate([gold, label_count + predicted, label_count + gold])
    return csr_array((values, (np.tile(group_ids, 3), columns)), shape=(group_ids.max() + 1, 2 * label_count))


def _compute_macro_f1_from_counts(counts: np.ndarray) -> float:
    numerators, denominators = counts.reshape(2, -1)
    return float(np.mean(numerators[denominators > 0] / denominators[denominators > 0]))
