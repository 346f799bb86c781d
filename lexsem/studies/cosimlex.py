"""Graded word similarity in context, SemEval-2020 task 3 (Garí Soler 2021, 6.3)."""

from collections.abc import Callable, Sequence

import numpy as np

from lexsem.encoders.base import BaseEncoder
from lexsem.errors import InputError
from lexsem.metrics.bootstrap import bootstrap
from lexsem.metrics.correlations import compute_harmonic_correlation, compute_uncentered_pearson
from lexsem.records import UsagePair, require_record_type
from lexsem.results import Figure, Result, Table
from lexsem.studies.layers import add_layer_curves, find_best_layer
from lexsem.studies.pairs import build_prediction_row, compute_pair_cosines


def _correlate_changes(predicted: np.ndarray, gold: np.ndarray) -> float:
    """Scores subtask 1, the change in similarity between the contexts. Both arguments are [items, 2 contexts]."""
    return compute_uncentered_pearson(np.diff(predicted).ravel(), np.diff(gold).ravel())


def _correlate_ratings(predicted: np.ndarray, gold: np.ndarray) -> float:
    """Scores subtask 2, the similarity itself, with both contexts pooled."""
    return compute_harmonic_correlation(predicted.ravel(), gold.ravel())


_SUBTASKS: dict[int, Callable[[np.ndarray, np.ndarray], float]] = {1: _correlate_changes, 2: _correlate_ratings}


def evaluate_cosimlex(encoder: BaseEncoder, pairs: Sequence[UsagePair], layer: int | None = None) -> Result:
    """Correlates cosines with similarity ratings in two contexts. `score` is subtask 1 at `layer`.

    Args:
        encoder: The source of vectors.
        pairs: For each item, two consecutive pairs with one id: the same two words, in two contexts.
        layer: Defaults to the second-to-last layer, which is 11 in a base-size model.
    """
    require_record_type(pairs, UsagePair)
    if [pair.id for pair in pairs[::2]] != [pair.id for pair in pairs[1::2]]:
        raise InputError("This study needs two consecutive rows with the same id for each item, one per context.")
    [layer] = encoder.resolve_layers(max(encoder.depth - 1, 0) if layer is None else layer)
    cosines = compute_pair_cosines(encoder, pairs, [layer])
    valid_mask = cosines.valid_mask[::2] & cosines.valid_mask[1::2]
    predicted = cosines.by_layer.reshape(len(valid_mask), 2, -1)[valid_mask]
    gold = np.reshape([pair.label for pair in pairs], (-1, 2))[valid_mask]

    metrics, best_layer_metrics, curves = [], [], {}
    for number, correlate in _SUBTASKS.items():
        key = f"subtask_{number}"
        curves[key] = [correlate(predicted[..., index], gold) for index in range(encoder.depth + 1)]
        best_layer = find_best_layer(curves[key])
        estimate, best_estimate = (bootstrap(correlate, predicted[..., index], gold) for index in (layer, best_layer))
        metrics.append(Figure(key, f"Subtask {number}, layer {layer}", estimate))
        best_label = f"Subtask {number}, layer {best_layer}, the best on the test data"
        best_layer_metrics.append(Figure(f"{key}_best", best_label, best_estimate))

    rows = list(map(build_prediction_row, pairs, cosines.averaged, cosines.by_layer, strict=True))
    details = {"test_items": len(valid_mask), "coverage": float(valid_mask.mean())}
    result = Result(metrics + best_layer_metrics, rows, details)
    result.tables.append(Table.sample(rows, ("text1", "text2", "label", "prediction"), count=3))
    add_layer_curves(result, "Correlation", curves)
    return result
