"""Multi-prototype vectors on WiC: centroids replace the vectors of clusterable words (Garí Soler 2021, 5.5.3)."""

from collections import defaultdict
from collections.abc import Mapping

import numpy as np

from lexsem.bounds import NonNegativeInt
from lexsem.corpora.concordance import find_usages
from lexsem.corpora.resources import StudyData
from lexsem.encoders.base import BaseEncoder
from lexsem.errors import InputError
from lexsem.metrics.bootstrap import bootstrap
from lexsem.metrics.cosines import compute_cosine
from lexsem.records import SPLITS, Usage, UsagePair, require_record_type
from lexsem.results import Figure, Plot, Result, Table
from lexsem.runtime.batching import split_by_group
from lexsem.studies.classifiers import fit_logistic_regression, group_rows_by_split
from lexsem.studies.clusters.clustering import cluster_vectors
from lexsem.studies.layers import select_default_layer

_MIN_USAGES = 10
_BASELINE_THRESHOLD = 1.0  # No silhouette exceeds it, so no vector is replaced.
_THRESHOLDS = [_BASELINE_THRESHOLD, *(step / 20 for step in range(14, 1, -1))]  # A tie selects the earlier one.


def evaluate_prototypes(
    encoder: BaseEncoder,
    data: StudyData,
    layer: int | None = None,
    corpus: str | None = None,
    most_usages: NonNegativeInt = 100,
) -> Result:
    """Classifies pairs by their cosine, with the nearest centroid replacing each vector of a clusterable word.

    A word is clusterable if its silhouette exceeds a threshold. `score` is the test accuracy with the threshold
    that has the highest validation accuracy.

    Args:
        encoder: The source of vectors.
        data: Pairs with the labels 0 and 1, in training, validation and test splits.
        layer: Defaults to 10 of 12.
        corpus: The source of the usages to cluster, as for `StudyData.read_text`. Defaults to the training pairs.
        most_usages: The maximum number of usages clustered per word.
    """
    pairs, layer = data.lemmatized_records, select_default_layer(encoder, layer, 10)
    require_record_type(pairs, UsagePair)
    rows = group_rows_by_split(pair.split for pair in pairs)
    labels = np.array([pair.label for pair in pairs])
    if set(labels) != {0, 1} or not all(map(len, rows.values())):
        raise InputError("This study needs the labels 0 and 1, and pairs in the splits train, validation and test.")
    usages_by_word = _collect_usages(data, corpus, most_usages)
    vectors = encoder.embed_pairs([(pair.first, pair.second) for pair in pairs], layer)[:, :, 0]
    prototypes = _compute_prototypes(encoder, usages_by_word, layer)

    cosines = compute_cosine(vectors[:, 0], vectors[:, 1])
    centroid_cosines, silhouettes = cosines.copy(), np.full(len(pairs), -1.0)
    for row, pair in enumerate(pairs):
        if pair.first.headword in prototypes and not np.isnan(cosines[row]):
            silhouettes[row], centroids = prototypes[pair.first.headword]
            nearest_centroids = centroids[compute_cosine(vectors[row, :, None], centroids).argmax(axis=1)]
            centroid_cosines[row] = compute_cosine(*nearest_centroids)
    predictions = {}
    for threshold in sorted(_THRESHOLDS):
        features = np.where(silhouettes > threshold, centroid_cosines, cosines)
        predictions[threshold] = fit_logistic_regression(features, labels, rows["train"]).labels
    curves: dict[str, dict[float, float]] = {
        split: {threshold: np.mean((predicted == labels)[rows[split]]) for threshold, predicted in predictions.items()}
        for split in SPLITS[1:]
    }
    best_threshold = max(_THRESHOLDS, key=curves["validation"].__getitem__)

    def build_metric(key: str, label: str, threshold: float) -> Figure:
        return Figure(key, label, bootstrap(np.mean, (predictions[threshold] == labels)[rows["test"]]))

    label = f"Accuracy, layer {layer}, centroids above a silhouette of {best_threshold}, chosen on validation"
    metrics = [
        build_metric("accuracy_prototypes", label, best_threshold),
        build_metric("accuracy_plain", "Accuracy without centroids", _BASELINE_THRESHOLD),
    ]
    is_changed = silhouettes > best_threshold
    prediction_rows = [
        pairs[row].shown()
        | {"label": pairs[row].label, "prediction": predictions[best_threshold][row], "changed": bool(is_changed[row])}
        for row in rows["test"].tolist()
    ]
    details = {"threshold": best_threshold, "clustered_words": len(prototypes), "changed_pairs": int(is_changed.sum())}
    plot = Plot("Accuracy by threshold", "minimum silhouette of a word whose vectors are replaced", "accuracy", curves)
    table = Table.sample(prediction_rows, list(prediction_rows[0])[1:])
    return Result(metrics, prediction_rows, details, [plot], [table])


def _collect_usages(data: StudyData, corpus: str | None, max_usages: int) -> dict[str, list[Usage]]:
    """Returns the distinct usages of each headword that has enough of them, in `corpus` or the training pairs."""
    usages_by_word: dict[str, list[Usage]] = defaultdict(list)
    if corpus:
        headwords = sorted({pair.first.headword for pair in data.lemmatized_records})
        usages_by_word = find_usages(data.read_text(corpus), headwords, max_usages, data.language)
    else:
        for pair in data.lemmatized_records:
            if pair.split == "train":
                usages_by_word[pair.first.headword] += [pair.first, pair.second]
    return {
        word: list(dict.fromkeys(usages))[:max_usages]
        for word, usages in usages_by_word.items()
        if len(set(usages)) >= _MIN_USAGES
    }


def _compute_prototypes(
    encoder: BaseEncoder, usages_by_word: Mapping[str, list[Usage]], layer: int
) -> dict[str, tuple[float, np.ndarray]]:
    """Returns the silhouette and the centroids, [clusters, dim], of each word with enough usages that have a vector."""
    all_vectors = encoder.embed([usage for usages in usages_by_word.values() for usage in usages], layer)[:, 0]
    prototypes = {}
    for word, vectors in zip(usages_by_word, split_by_group(all_vectors, usages_by_word.values()), strict=True):
        if len(vectors := vectors[~np.isnan(vectors[:, 0])]) >= _MIN_USAGES:
            clustering = cluster_vectors(vectors)
            centroids = [vectors[clustering.labels == label].mean(axis=0) for label in np.unique(clustering.labels)]
            prototypes[word] = clustering.silhouette, np.stack(centroids)
    return prototypes
