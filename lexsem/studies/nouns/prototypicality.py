"""Classification of adjectives as typical properties of their noun, from frozen vectors (Garí Soler 2021, 9.4.2)."""

from collections.abc import Callable, Iterator, Sequence
from itertools import combinations, compress
from typing import Any

import numpy as np

from lexsem.encoders.base import BaseEncoder
from lexsem.errors import InputError
from lexsem.metrics.bootstrap import bootstrap
from lexsem.metrics.classification import compute_accuracy, compute_f1, compute_precision, compute_recall
from lexsem.metrics.cosines import compute_cosine
from lexsem.records import UsagePair, require_record_type
from lexsem.results import Figure, Result, Table
from lexsem.splits.assignment import assign_split, hash_to_unit_interval
from lexsem.studies.classifiers import fit_logistic_regression
from lexsem.studies.layers import add_layer_curves, find_best_layer

_VECTOR_NAMES = ("bare noun", "modified noun", "adjective")
_COMPOSITIONS: dict[str, Callable[[np.ndarray, np.ndarray], np.ndarray]] = {
    "sum": np.add,
    "mean": lambda first, second: (first + second) / 2,
    "difference": np.subtract,
    "product": np.multiply,
    "concatenation": lambda first, second: np.hstack([first, second]),
}
_FOLD_COUNT = 5
_VALIDATION_FOLD = -1


def evaluate_prototypicality(encoder: BaseEncoder, pairs: Sequence[UsagePair]) -> Result:
    """Cross-validates a classifier on compositions of noun and adjective vectors. `score` is accuracy over all folds.

    Validation data selects the features in the last layer, and then the layer.

    Args:
        encoder: The source of vectors.
        pairs: Each has a bare noun, the modified noun, the adjective as `modifier`, and the label 1 if it is typical.
            Pairs without a `fold` are validation data. If none has a `fold`, the adjectives are assigned at random to
            a validation split and five folds.
    """
    require_record_type(pairs, UsagePair)
    gold = np.array([pair.label for pair in pairs])
    usages = [usage for pair in pairs for usage in (pair.first, pair.second, pair.modifier) if usage]
    if set(gold) != {0, 1} or len(usages) < 3 * len(pairs):
        raise InputError(
            "This study needs the labels 0 and 1, and a modifier column with each second text's adjective."
        )
    folds = _assign_folds(pairs)
    is_validation, is_test = folds < 0, folds >= 0
    if not is_validation.any() or len(set(folds[is_test])) < 2:
        raise InputError("This study needs validation pairs and two folds or more. Use more adjectives.")
    encoder.fit(usages)
    vectors = encoder.embed(usages, "all").reshape(len(pairs), 3, encoder.depth + 1, -1)

    def cross_validate(features: np.ndarray) -> tuple[float, np.ndarray]:
        """Returns the folds' mean validation accuracy, and the out-of-fold prediction for each test pair."""
        by_fold = {
            fold: fit_logistic_regression(features, gold, np.flatnonzero(is_test & (folds != fold))).labels
            for fold in set(folds[is_test].tolist())
        }
        accuracies = [compute_accuracy(labels[is_validation], gold[is_validation]) for labels in by_fold.values()]
        return float(np.mean(accuracies)), np.array([by_fold[folds[row]][row] for row in np.flatnonzero(is_test)])

    accuracies = {name: cross_validate(features)[0] for name, features in _iterate_features(vectors[:, :, -1])}
    best_name = max(accuracies, key=accuracies.__getitem__)
    by_layer = [
        cross_validate(next(values for name, values in _iterate_features(vectors[:, :, index]) if name == best_name))
        for index in range(encoder.depth + 1)
    ]
    curves = {
        "accuracy": [compute_accuracy(labels, gold[is_test]) for _, labels in by_layer],
        "validation_accuracy": [accuracy for accuracy, _ in by_layer],
    }
    layer = find_best_layer(curves["validation_accuracy"])
    predicted = by_layer[layer][1]
    metrics = [
        Figure(key, label, bootstrap(compute_metric, predicted, gold[is_test]))
        for key, label, compute_metric in (
            ("frozen_accuracy", f"Accuracy: {best_name}, layer {layer}", compute_accuracy),
            ("frozen_f1", "F1", compute_f1),
            ("frozen_precision", "Precision", compute_precision),
            ("frozen_recall", "Recall", compute_recall),
        )
    ]
    baseline = bootstrap(np.mean, gold[is_test])
    metrics.append(Figure("accuracy_always", "Accuracy of calling every adjective typical", baseline))
    rows: list[dict[str, Any]] = [
        pair.shown() | {"label": pair.label, "prediction": prediction}
        for pair, prediction in zip(compress(pairs, is_test), predicted.tolist(), strict=True)
    ]
    feature_rows = [
        {"features": name, "validation accuracy": accuracies[name]}
        for name in sorted(accuracies, key=lambda name: -accuracies[name])
    ]
    tables = [Table("Features in the last layer", feature_rows), Table.sample(rows, list(rows[0])[1:])]
    result = Result(metrics, rows, {"test_items": len(rows)}, tables=tables)
    add_layer_curves(result, "Accuracy", curves)
    return result


def _iterate_features(vectors: np.ndarray) -> Iterator[tuple[str, np.ndarray]]:
    """Yields named feature matrices from one layer's `vectors`, [pairs, 3, dim].

    They are each composed vector, and its cosine and Euclidean distance to each of the two noun vectors.
    """
    by_name = dict(zip(_VECTOR_NAMES, vectors.swapaxes(0, 1), strict=True))
    compositions = {name: by_name[name] for name in _VECTOR_NAMES[1:]}
    for first, second in combinations(_VECTOR_NAMES, 2):
        for name, compose in _COMPOSITIONS.items():
            compositions[f"{name} of {first} and {second}"] = compose(by_name[first], by_name[second])
    for name, composed in compositions.items():
        if not name.startswith("mean"):  # After standardization, the mean equals the sum.
            yield name, composed
        for noun in _VECTOR_NAMES[:2]:
            if composed.shape == by_name[noun].shape and name != noun:
                distances = np.linalg.norm(composed - by_name[noun], axis=1)
                cosines = compute_cosine(composed, by_name[noun])
                yield f"{name}, against the {noun}", np.column_stack([cosines, distances])


def _assign_folds(pairs: Sequence[UsagePair]) -> np.ndarray:
    """Returns each pair's fold: the declared one, or else one that depends only on its adjective."""
    if any(pair.fold is not None for pair in pairs):
        return np.array([_VALIDATION_FOLD if pair.fold is None else pair.fold for pair in pairs])
    return np.array([_hash_to_fold(pair.modifier.word.casefold()) for pair in pairs if pair.modifier])


def _hash_to_fold(adjective: str) -> int:
    if assign_split(adjective, (8, 2, 0), 0) == "validation":
        return _VALIDATION_FOLD
    return int(hash_to_unit_interval(adjective, 1) * _FOLD_COUNT)
