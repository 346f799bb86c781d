"""The logistic regression of all studies, its feature preprocessing, and layer selection on validation data."""

import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from threadpoolctl import ThreadpoolController

from lexsem.errors import InputError
from lexsem.metrics.bootstrap import bootstrap
from lexsem.records import SPLITS, Split
from lexsem.results import Figure

type RowsBySplit = Mapping[Split, np.ndarray]
type Preprocessor = Callable[[np.ndarray, np.ndarray], np.ndarray]

_THREAD_POOLS = ThreadpoolController()  # Created once, since discovering the thread pools takes as long as a fit.
_MIN_STANDARD_DEVIATION = 1e-6


class Predictions(NamedTuple):
    """A classifier's output for every row.

    Attributes:
        labels: The predicted labels, [rows].
        logits: The log-odds of the greater of two labels, [rows]. With more labels, [rows, labels].
    """

    labels: np.ndarray
    logits: np.ndarray


class LayerSelection(NamedTuple):
    """The layer whose classifier has the highest validation accuracy.

    Attributes:
        layer: Its index.
        predictions: Its predicted label for every row.
        test_accuracies: The test accuracy of each layer's classifier.
        metric: Its test accuracy, with an interval.
    """

    layer: int
    predictions: np.ndarray
    test_accuracies: list[float]
    metric: Figure


def group_rows_by_split(splits: Iterable[Split | None]) -> dict[Split, np.ndarray]:
    """Returns the row indices of each split, given the split of each row."""
    row_splits = np.array(list(splits), dtype=object)
    return {split: np.flatnonzero(row_splits == split) for split in SPLITS}


def standardize_features(features: np.ndarray, train_rows: np.ndarray) -> np.ndarray:
    """Returns `features` [rows, features] with mean 0 and variance 1 on `train_rows`. NaN and constants become 0."""
    valid_mask = ~np.isnan(features)
    counts = np.maximum(valid_mask[train_rows].sum(axis=0), 1).astype(np.float32)
    means = np.where(valid_mask, features, 0)[train_rows].sum(axis=0) / counts
    centered = np.where(valid_mask, features - means, 0)
    deviations = np.sqrt(np.square(centered[train_rows]).sum(axis=0) / counts)
    return centered / np.where(deviations > _MIN_STANDARD_DEVIATION, deviations, np.inf)


def impute_features(features: np.ndarray, train_rows: np.ndarray) -> np.ndarray:
    """Returns `features` [rows, features] with each NaN replaced by its column's mean on `train_rows`."""
    return SimpleImputer(keep_empty_features=True).fit(features[train_rows]).transform(features)


def fit_logistic_regression(
    features: np.ndarray,
    labels: np.ndarray,
    train_rows: np.ndarray,
    *,
    preprocess: Preprocessor | None = standardize_features,
    alpha: float | None = None,
    max_iterations: int = 100,
    sample_weights: np.ndarray | None = None,
) -> Predictions:
    """Fits a logistic regression to `train_rows`, and returns its predictions for all rows.

    Args:
        features: [rows, ...]. The trailing dimensions are flattened.
        labels: [rows]. Only those of `train_rows` are read.
        train_rows: Row indices, or a boolean mask.
        preprocess: Called with the features and `train_rows`. None uses the features unchanged.
        alpha: The strength of the L2 penalty. Defaults to a tenth of the feature count and at least 1, so that a
            whole vector is regularized as strongly as a single number.
        max_iterations: The solver's iteration limit. Reaching it gives no warning.
        sample_weights: Each row's weight in the loss, [rows].

    Raises:
        InputError: If `train_rows` have fewer than two distinct labels.
    """
    if len(set(labels[train_rows].tolist())) < 2:
        raise InputError("The training rows have fewer than two distinct labels. Use more data.")
    features = features.reshape(len(labels), -1)
    if preprocess:
        features = preprocess(features, train_rows)
    if alpha is None:
        alpha = max(1, features.shape[1] / 10)
    model = LogisticRegression(alpha=alpha, max_iter=max_iterations)
    # On problems this small, the thread pools of NumPy, SciPy and OpenMP only add contention.
    with warnings.catch_warnings(), _THREAD_POOLS.limit(limits=1):
        warnings.simplefilter("ignore", ConvergenceWarning)
        train_weights = None if sample_weights is None else sample_weights[train_rows]
        logits = model.fit(features[train_rows], labels[train_rows], train_weights).decision_function(features)
    class_indices = (logits > 0).astype(int) if logits.ndim == 1 else logits.argmax(axis=1)
    return Predictions(model.classes_[class_indices], logits)


def select_classifier_layer(
    key: str, label: str, features_by_layer: Sequence[np.ndarray], labels: np.ndarray, rows: RowsBySplit
) -> LayerSelection:
    """Fits one logistic regression per layer, and selects the layer with the highest validation accuracy.

    Args:
        key: The key of the test accuracy in `metrics.json`.
        label: Its label in the report. The selected layer is appended if there are several.
        features_by_layer: For each layer, [rows, ...].
        labels: The gold labels, [rows].
        rows: The row indices of each split.

    Raises:
        InputError: If a split has no rows.
    """
    if not all(map(len, rows.values())):
        raise InputError("A classifier needs training, validation and test rows. Use more words.")
    predictions = [fit_logistic_regression(features, labels, rows["train"]).labels for features in features_by_layer]
    is_correct = np.array(predictions) == labels
    layer = int(is_correct[:, rows["validation"]].mean(axis=1).argmax())
    if len(features_by_layer) > 1:
        label += f", layer {layer}, chosen on validation"
    metric = Figure(key, label, bootstrap(np.mean, is_correct[layer, rows["test"]]))
    return LayerSelection(layer, predictions[layer], is_correct[:, rows["test"]].mean(axis=1).tolist(), metric)
