"""Word in context: a logistic regression on cosines predicts if two usages share a sense (Garí Soler 2021, 4.7)."""

from collections.abc import Sequence

import numpy as np
from sklearn.model_selection import GroupKFold

from lexsem.bounds import NonNegativeInt
from lexsem.encoders.base import BaseEncoder
from lexsem.errors import InputError
from lexsem.metrics.bootstrap import bootstrap
from lexsem.records import SPLITS, UsagePair, require_record_type
from lexsem.results import Figure, Result, Table
from lexsem.studies.classifiers import RowsBySplit, fit_logistic_regression, group_rows_by_split, impute_features
from lexsem.studies.layers import add_layer_curves, find_best_layer, format_layers, select_averaged_layers
from lexsem.studies.pairs import build_prediction_row, compute_pair_cosines

type _Fold = tuple[np.ndarray, np.ndarray]  # the indices of the rows to fit, and of the rows to predict

_FOLD_COUNT = 5


def evaluate_word_in_context(
    encoder: BaseEncoder, pairs: Sequence[UsagePair], last_layers: NonNegativeInt | None = 4
) -> Result:
    """Classifies pairs from their cosines. `score` is the test accuracy with the cosines of all layers as features.

    The regression is fitted on the training pairs, or else on the validation pairs. Without either, it is
    cross-validated in five folds that share no word. A pair without a vector gets the mean cosines.

    Args:
        encoder: The source of vectors.
        pairs: Pairs with the label 1 for the same sense and 0 otherwise. A pair without a split is a test pair.
        last_layers: The number of layers that are averaged for `accuracy_averaged`. None averages all layers.
    """
    require_record_type(pairs, UsagePair)
    labels = np.array([pair.label for pair in pairs])
    if set(labels) != {0, 1}:
        raise InputError("This study needs both labels 1 and 0, and no others. For graded labels, use experiment=usim.")
    rows = group_rows_by_split(pair.split or "test" for pair in pairs)
    folds, protocol = _build_folds(pairs, rows, labels)
    test_rows, validation_rows = rows["test"], rows["validation"]
    layers = select_averaged_layers(encoder, last_layers)
    cosines = compute_pair_cosines(encoder, pairs, layers)

    def predict_labels(features: np.ndarray) -> np.ndarray:
        predictions = np.full(len(pairs), np.nan)
        for train_rows, predicted_rows in folds:
            predictions[predicted_rows] = fit_logistic_regression(
                features, labels, train_rows, preprocess=impute_features, alpha=1, max_iterations=1000
            ).labels[predicted_rows]
        return predictions

    def build_metric(key: str, label: str, predictions: np.ndarray, scored_rows: np.ndarray = test_rows) -> Figure:
        return Figure(key, label, bootstrap(np.mean, (predictions == labels)[scored_rows]))

    combined, averaged = predict_labels(cosines.by_layer), predict_labels(cosines.averaged)
    by_layer = [predict_labels(column) for column in cosines.by_layer.T]
    curves = {"accuracy": [np.mean((predictions == labels)[test_rows]) for predictions in by_layer]}
    metrics = [
        build_metric("accuracy", f"Accuracy, all layers, {protocol}", combined),
        build_metric("accuracy_averaged", f"Accuracy, {format_layers(layers)}", averaged),
    ]
    if len(rows["train"]) and len(validation_rows):
        curves["validation_accuracy"] = [np.mean((predictions == labels)[validation_rows]) for predictions in by_layer]
        layer = find_best_layer(curves["validation_accuracy"])
        averaged_label = f"Validation accuracy, {format_layers(layers)}"
        metrics += [
            build_metric("accuracy_chosen", f"Accuracy, layer {layer}, chosen on validation", by_layer[layer]),
            build_metric("validation_accuracy", "Validation accuracy, all layers", combined, validation_rows),
            build_metric("validation_accuracy_averaged", averaged_label, averaged, validation_rows),
        ]
    prediction_rows = [
        build_prediction_row(pairs[row], combined[row], cosines.by_layer[row]) for row in test_rows.tolist()
    ]
    details = {"test_items": len(test_rows), "coverage": float(cosines.valid_mask[test_rows].mean())}
    result = Result(metrics, prediction_rows, details)
    result.tables.append(Table.sample(prediction_rows, ("text1", "text2", "label", "prediction")))
    add_layer_curves(result, "Accuracy", curves)
    return result


def _build_folds(pairs: Sequence[UsagePair], rows: RowsBySplit, labels: np.ndarray) -> tuple[list[_Fold], str]:
    """Returns the folds, and a description of the protocol for the metric's label."""
    if not len(rows["test"]):
        raise InputError("The data has no test pairs. Give some pairs the split 'test', or remove the split column.")
    if fit_split := next((split for split in SPLITS[:2] if len(rows[split])), None):
        folds, protocol = [(rows[fit_split], np.arange(len(pairs)))], f"fitted on {fit_split}"
    else:
        words = [pair.first.headword.casefold() for pair in pairs]
        if len(set(words)) < _FOLD_COUNT:
            raise InputError(
                f"Cross-validation needs {_FOLD_COUNT} different words, and the data has {len(set(words))}. "
                "Add more words, or a split column."
            )
        folds, protocol = list(GroupKFold(_FOLD_COUNT).split(labels, groups=words)), "cross-validated"
    if any(len(set(labels[train_rows])) < 2 for train_rows, _ in folds):
        raise InputError("The pairs that the regression is fitted on all have one label. Add pairs with the other.")
    return folds, protocol
