"""Clusterability of each word's usages, and its correlation with annotators' ratings (Garí Soler 2021, 5.2 to 5.4)."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import compress
from typing import Any, Literal

import numpy as np

from lexsem.bounds import NonNegativeInt
from lexsem.corpora.resources import StudyData
from lexsem.encoders.base import BaseEncoder
from lexsem.errors import InputError, validate_choice
from lexsem.metrics.bootstrap import bootstrap
from lexsem.metrics.correlations import compute_spearman
from lexsem.records import Usage, UsagePair
from lexsem.results import Figure, Result, Scatter, Table
from lexsem.studies.clusters.clustering import MIN_USAGES, Algorithm, Clustering, cluster_vectors
from lexsem.studies.clusters.partitionability import compute_partitionability
from lexsem.studies.clusters.plots import plot_clusters
from lexsem.studies.clusters.words import GroupedUsage, collect_usages
from lexsem.studies.layers import add_layer_curves, select_default_layer
from lexsem.studies.substitution.annotation import Annotator

type Representation = Literal["vectors", "substitutes", "substitute_vectors"]

_METRIC_LABELS = {"silhouette": "SIL", "variance_ratio": "VR", "separability": "SEP", "dip": "DIP"}
_GOLD_METRICS = ("Uiaa", "Umid")
_MIN_RATED_WORDS = 4
_MAX_PLOTTED_WORDS = 12
_MAX_REPORTED_SKIPPED_WORDS = 100
_EXAMPLES_PER_CLUSTER = 3


def evaluate_clusterability(
    encoder: BaseEncoder,
    data: StudyData,
    layer: int | None = None,
    algorithm: Algorithm | None = None,
    representation: Representation = "vectors",
    annotator: Annotator | None = None,
    words: str | Sequence[str] | None = None,
    most_usages: NonNegativeInt = 200,
    published: Mapping[str, Sequence[float]] | None = None,
) -> Result:
    """Clusters the usages of each word.

    `score` is the Spearman correlation of the words' silhouettes with Uiaa, or without ratings, the mean silhouette.

    Args:
        encoder: The source of vectors.
        data: Running text, pairs, or a table of usages.
        layer: Defaults to 10 of 12.
        algorithm: Defaults to `agglomerative` for pairs, and to `kmeans` for other data.
        representation: What represents a usage: its `vectors`, the scores of its `substitutes`, or the mean of its
            `substitute_vectors`.
        annotator: Gives the substitutes. Defaults to `Annotator()`.
        words: A list of words, one word, or the path of a word list. Required for running text.
        most_usages: The maximum number of usages per word.
        published: Uiaa and Umid by word, for data without individual annotators' ratings.
    """
    validate_choice("study.representation", representation, Representation)
    layer = select_default_layer(encoder, layer, 10)
    has_pairs = isinstance(data.records[0], UsagePair)
    # Among many usages, average linkage mostly splits off one outlier.
    algorithm = algorithm or ("agglomerative" if has_pairs else "kmeans")
    items_by_word = collect_usages(data, words, most_usages)
    usages_by_word = {word: [item.usage for item in items] for word, items in items_by_word.items()}
    encoder.fit(usage for usages in usages_by_word.values() for usage in usages)
    rows: list[dict[str, Any]] = []
    plots: list[Scatter] = []
    layer_silhouettes, example_tables, skipped_words = [], [], []
    word_vectors = _iterate_word_vectors(encoder, data, usages_by_word, representation, annotator or Annotator(), layer)
    for word, vectors in word_vectors:
        valid_mask = ~np.isnan(vectors).any(axis=(1, 2))
        if valid_mask.sum() < MIN_USAGES:
            data.ledger.note(f"words excluded, with fewer than {MIN_USAGES} usages that have a vector")
            skipped_words.append({"word": word, "usages": int(valid_mask.sum())})
            continue
        vectors = vectors[valid_mask]
        points = vectors[:, layer if representation == "vectors" else 0]
        clustering = cluster_vectors(points, algorithm)
        layer_silhouettes.append([cluster_vectors(matrix).silhouette for matrix in vectors.swapaxes(0, 1)])
        rows.append(row := _build_prediction_row(word, list(compress(items_by_word[word], valid_mask)), clustering))
        data.ledger.note("words without a dip test, which needs the extra `clusters`", int(np.isnan(row["dip"])))
        if len(plots) < _MAX_PLOTTED_WORDS:
            plots.append(plot_clusters(word, points, clustering))
            example_tables.append(_build_example_table(word, row["members"]))
    if not rows:
        raise InputError(f"No word has {MIN_USAGES} usages with a vector. Use more text, or other words.")

    gold_by_word = (compute_partitionability(data.lemmatized_records) if has_pairs else {}) or published or {}
    gold = np.array([gold_by_word.get(row["word"], (np.nan, np.nan)) for row in rows], float)
    label = f"Mean silhouette, {algorithm}, {representation.replace('_', ' ')}"
    mean_silhouette = Figure("mean_silhouette", label, bootstrap(np.mean, [row["silhouette"] for row in rows]))
    ranking = [
        {key: value for key, value in row.items() if key not in ("members", "member_ids")}
        for row in sorted(rows, key=lambda row: -row["silhouette"])
    ]
    tables = [Table("Words, most clusterable first", ranking), *example_tables]
    if skipped_words:
        tables.append(Table("Words with too few usages", skipped_words[:_MAX_REPORTED_SKIPPED_WORDS]))
    result = Result([*_correlate_with_gold(rows, gold), mean_silhouette], rows, {"words": len(rows)}, tables=tables)
    if representation == "vectors":
        curves = _compute_layer_curves(np.array(layer_silhouettes), gold)
        add_layer_curves(result, "silhouette, or correlation", curves, "Agglomerative silhouettes and their agreement")
    result.plots += plots
    return result


def _iterate_word_vectors(
    encoder: BaseEncoder,
    data: StudyData,
    usages_by_word: Mapping[str, list[Usage]],
    representation: Representation,
    annotator: Annotator,
    layer: int,
) -> Iterator[tuple[str, np.ndarray]]:
    """Yields each word with its usages' vectors, [usages, layers, dim]. Those from substitutes have one layer."""
    if representation == "vectors":
        for word, usages in usages_by_word.items():
            yield word, encoder.embed(usages, "all")
        return
    all_usages = [usage for usages in usages_by_word.values() for usage in usages]
    all_annotations = iter(annotator.annotate_usages(encoder, data, all_usages))
    for word, usages in usages_by_word.items():
        annotations = [next(all_annotations) for _ in usages]
        vocabulary = sorted({substitute for substitutes in annotations for substitute in substitutes}) or [""]
        dimension = len(vocabulary) if representation == "substitutes" else encoder.dimension
        vectors = np.full((len(usages), 1, dimension), np.nan)
        for vector, usage, substitutes in zip(vectors, usages, annotations, strict=True):
            if substitutes and representation == "substitutes":
                vector[0] = [substitutes.get(substitute, 0) for substitute in vocabulary]
            elif substitutes:
                vector[:] = encoder.embed(map(usage.replaced, substitutes), layer).mean(axis=0)
        yield word, vectors


def _build_prediction_row(word: str, items: Sequence[GroupedUsage], clustering: Clustering) -> dict[str, Any]:
    clusters = [[items[index] for index in indices] for indices in clustering.sort_members_by_centrality()]
    row: dict[str, Any] = {
        "word": word,
        "usages": len(items),
        "clusters": len(clusters),
        "silhouette": clustering.silhouette,
        "variance_ratio": clustering.variance_ratio,
        "separability": clustering.separability,
        "dip": clustering.compute_dip_p_value(),
        "members": [[item.usage.to_marked_text() for item in members] for members in clusters],
    }
    if any(item.id or item.pair_ids for item in items):
        row["member_ids"] = [[item.pair_ids or item.id for item in members] for members in clusters]
    return row


def _build_example_table(word: str, texts_by_cluster: Sequence[Sequence[str]]) -> Table:
    rows = [
        {"cluster": number, "usages": len(texts), "example": text}
        for number, texts in enumerate(texts_by_cluster, start=1)
        for text in texts[:_EXAMPLES_PER_CLUSTER]
    ]
    return Table(f"Clusters of {word}", rows)


def _correlate_with_gold(rows: Sequence[Mapping[str, Any]], gold: np.ndarray) -> list[Figure]:
    """Returns the Spearman correlation of each clusterability metric with each column of `gold`, [words, 2]."""
    metrics = []
    for gold_name, gold_values in zip(_GOLD_METRICS, gold.T, strict=True):
        for key, abbreviation in _METRIC_LABELS.items():
            values = np.array([row[key] for row in rows])
            if (valid_mask := ~np.isnan(gold_values + values)).sum() >= _MIN_RATED_WORDS:
                estimate = bootstrap(compute_spearman, values[valid_mask], gold_values[valid_mask])
                label = f"Spearman of {abbreviation} with {gold_name}, {valid_mask.sum()} words"
                metrics.append(Figure(f"{key}_{gold_name.lower()}", label, estimate))
    return metrics


def _compute_layer_curves(silhouettes: np.ndarray, gold: np.ndarray) -> dict[str, list[float]]:
    """Returns each layer's mean of `silhouettes`, [words, layers], and their correlations with `gold`, [words, 2]."""
    curves = {"mean_silhouette": silhouettes.mean(axis=0).tolist()}
    for gold_name, gold_values in zip(_GOLD_METRICS, gold.T, strict=True):
        if (valid_mask := ~np.isnan(gold_values)).sum() >= _MIN_RATED_WORDS:
            curves[f"spearman_{gold_name.lower()}"] = [
                compute_spearman(column[valid_mask], gold_values[valid_mask]) for column in silhouettes.T
            ]
    return curves
