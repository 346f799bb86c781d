"""Word sense induction: clusters of usages, a definition for each, and semantic change between groups of texts."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import compress, islice

import numpy as np

from lexsem.bounds import NonNegativeInt
from lexsem.corpora.resources import StudyData
from lexsem.corpora.wordforms import normalize_word
from lexsem.encoders.base import BaseEncoder
from lexsem.errors import InputError
from lexsem.metrics.bootstrap import bootstrap, bootstrap_mean
from lexsem.metrics.change import CHANGE_SCORES
from lexsem.metrics.correlations import compute_spearman
from lexsem.metrics.cosines import l2_normalize
from lexsem.models.protocols import DefinitionGenerator, VectorDefinitionGenerator
from lexsem.records import Usage, UsagePair
from lexsem.results import Figure, Result, Table
from lexsem.studies.clusters.clustering import MIN_USAGES, Algorithm, cluster_vectors
from lexsem.studies.clusters.word_senses import WordSenses
from lexsem.studies.clusters.words import collect_usages
from lexsem.studies.layers import select_default_layer

_MAX_REPORTED_WORDS = 8
_SAME_SENSE_THRESHOLD = 2.5  # the midpoint of DWUG's rating scale
_MIN_RATED_WORDS = 4
_FORM_PSEUDOCOUNT = 2  # Shrinks a form's offset towards 0, so that the vectors of a rare form change little.


def induce_senses(
    encoder: BaseEncoder,
    *inputs: DefinitionGenerator | StudyData,
    words: str | Sequence[str] | None = None,
    by_file: bool = False,
    layer: int | None = None,
    algorithm: Algorithm = "kmeans",
    most_usages: NonNegativeInt = 200,
    candidates: NonNegativeInt = 5,
) -> Result:
    """Clusters each word's usages into senses, defines the senses, and measures the change between groups.

    `score` is the mean silhouette. If the data has rated pairs across groups, it is the Spearman correlation of the
    words' average pairwise distance with their rated change.

    Args:
        encoder: The source of vectors.
        *inputs: An optional definition model, and then the data: running text, pairs, or a table of usages.
        words: A list of words, one word, or the path of a word list. Required for running text.
        by_file: Whether each file or subdirectory of running text is a group.
        layer: Defaults to 10 of 12.
        algorithm: The clustering algorithm.
        most_usages: The maximum number of usages per word.
        candidates: The number of each sense's most central usages that are defined. The sense gets the definition
            that is most similar to the others.
    """
    generator, data = _unpack_inputs(inputs)
    layer = select_default_layer(encoder, layer, 10)
    items_by_word = collect_usages(data, words, most_usages, by_file)
    encoder.fit(item.usage for items in items_by_word.values() for item in items)
    inventories = []
    for word, items in items_by_word.items():
        vectors = encoder.embed((item.usage for item in items), layer)[:, 0]
        if (valid_mask := ~np.isnan(vectors[:, 0])).sum() < MIN_USAGES:
            data.ledger.note(f"word excluded, with fewer than {MIN_USAGES} usages that have a vector: {word}")
            continue
        valid_items, vectors = list(compress(items, valid_mask)), vectors[valid_mask]
        data.ledger.note("usages excluded, without a vector", len(items) - len(valid_items))
        points = _remove_form_offsets(vectors, [item.usage for item in valid_items])
        inventories.append(WordSenses(word, valid_items, vectors, cluster_vectors(points, algorithm)))
    if not inventories:
        raise InputError(f"No word has {MIN_USAGES} usages with a vector. Use more text, or other words.")
    _assign_definitions(inventories, generator, encoder, max(candidates, 1))
    data.ledger.note("run without definitions: add ckpt=FILE, a definition model", generator is None)

    metrics = []
    if isinstance(data.records[0], UsagePair):
        metrics += _correlate_changes(inventories, data.lemmatized_records)
        metrics += _score_pair_agreement(inventories, data.lemmatized_records)
    silhouettes = [senses.clustering.silhouette for senses in inventories]
    metrics.append(Figure("silhouette", "Mean silhouette", bootstrap(np.mean, silhouettes)))
    changes = sorted((row for senses in inventories for row in senses.compute_changes()), key=lambda row: -row["apd"])
    details = {key: float(np.mean([row[key] for row in changes])) for key in CHANGE_SCORES if changes}
    predictions = [row for senses in inventories for row in senses.build_prediction_rows()]
    result = Result(metrics, predictions, details | {"words": len(inventories)})
    if changes:
        table_rows = [{CHANGE_SCORES.get(key, key): value for key, value in row.items()} for row in changes]
        result.tables.append(Table("Change between groups, the greatest first", table_rows))
    senses_by_word = {senses.word: senses for senses in inventories}
    words_by_change = list(dict.fromkeys([*(row["word"] for row in changes), *senses_by_word]))
    for word in words_by_change[:_MAX_REPORTED_WORDS]:
        result.sections += senses_by_word[word].build_report_sections()
    return result


def _unpack_inputs(inputs: Sequence[object]) -> tuple[DefinitionGenerator | None, StudyData]:
    match inputs:
        case [StudyData() as data]:
            return None, data
        # A model that defines vectors also has a `define` method, and a protocol check ignores its signature.
        case [DefinitionGenerator() as model, StudyData() as data] if not isinstance(model, VectorDefinitionGenerator):
            return model, data
        case [_, StudyData()]:
            raise InputError("ckpt must be a model that defines words, such as defmod_pretrained's.")
    raise InputError("This study takes a StudyData as its last argument. Set datamodule=records.")


def _remove_form_offsets(vectors: np.ndarray, usages: Sequence[Usage]) -> np.ndarray:
    """Returns unit vectors minus most of their word form's mean offset, so that inflections do not become senses."""
    points, forms = l2_normalize(vectors), np.array([normalize_word(usage.word) for usage in usages])
    center = points.mean(axis=0)
    for form in set(forms):
        mask = forms == form
        points[mask] -= (points[mask] - center).sum(axis=0) / (mask.sum() + _FORM_PSEUDOCOUNT)
    return points


def _assign_definitions(
    inventories: Sequence[WordSenses], generator: DefinitionGenerator | None, encoder: BaseEncoder, candidate_count: int
) -> None:
    """Appends to `definitions`, for each sense, the candidate gloss nearest to the centroid of its candidates."""
    clusters = [
        (senses, indices[:candidate_count])
        for senses in inventories
        for indices in senses.clustering.sort_members_by_centrality()
    ]
    usages = [senses.usages[index] for senses, indices in clusters for index in indices]
    all_glosses = iter(() if generator is None else generator.define(usages))
    sentence_encoder = encoder.with_scope("sentence")
    for senses, indices in clusters:
        glosses = [gloss for gloss in islice(all_glosses, len(indices)) if gloss.strip()]
        vectors = np.nan_to_num(l2_normalize(sentence_encoder.embed(map(Usage.whole, glosses))[:, 0]))
        senses.definitions.append(glosses[int((vectors @ vectors.sum(axis=0)).argmax())] if glosses else None)


def _correlate_changes(inventories: Sequence[WordSenses], pairs: Sequence[UsagePair]) -> list[Figure]:
    """Correlates each change score with negated COMPARE, the mean rating of a word's pairs across its two groups."""
    cross_group_ratings: dict[str, list[float]] = defaultdict(list)
    for pair in pairs:
        if len(set(pair.groups)) == 2:
            cross_group_ratings[pair.word].append(pair.label)
    rows = [
        changes[0]
        for senses in inventories
        if len(changes := senses.compute_changes()) == 1 and cross_group_ratings[senses.word]
    ]
    if len(rows) < _MIN_RATED_WORDS:
        return []
    gold = [-np.mean(cross_group_ratings[row["word"]]) for row in rows]
    return [
        Figure(
            f"change_{key}",
            f"Spearman with rated change: {label}",
            bootstrap(compute_spearman, [row[key] for row in rows], gold),
        )
        for key, label in CHANGE_SCORES.items()
    ]


def _score_pair_agreement(inventories: Sequence[WordSenses], pairs: Sequence[UsagePair]) -> list[Figure]:
    """Returns the fractions of same-sense pairs within one cluster, and of different-sense pairs across two."""
    labels = {
        usage: label
        for senses in inventories
        for usage, label in zip(senses.usages, senses.clustering.labels, strict=True)
    }
    rated_pairs = [
        pair
        for pair in pairs
        if pair.ratings and pair.first in labels and pair.second in labels and pair.label != _SAME_SENSE_THRESHOLD
    ]
    metrics = []
    for key, label, is_same_sense in (
        ("pairs_together", "Pairs rated as the same sense that are in one cluster", True),
        ("pairs_apart", "Pairs rated as different senses that are in two clusters", False),
    ):
        if selected := [pair for pair in rated_pairs if (pair.label > _SAME_SENSE_THRESHOLD) == is_same_sense]:
            agreements = [(labels[pair.first] == labels[pair.second]) == is_same_sense for pair in selected]
            metrics.append(Figure(key, label, bootstrap_mean(agreements, [pair.word for pair in selected])))
    return metrics
