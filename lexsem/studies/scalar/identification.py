"""Classification of adjectives as scalar or relational (Garí Soler 2021, 8.4)."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from lexsem.corpora.concordance import find_usages
from lexsem.corpora.resources import StudyData
from lexsem.corpora.wordforms import normalize_word
from lexsem.encoders.base import BaseEncoder
from lexsem.errors import InputError
from lexsem.metrics.cosines import compute_cosine
from lexsem.records import AnnotatedUsage, require_record_type
from lexsem.results import Result, Table
from lexsem.splits.assignment import assign_split
from lexsem.studies.classifiers import group_rows_by_split, select_classifier_layer
from lexsem.studies.layers import add_layer_curves
from lexsem.studies.scalar.contexts import embed_scales, embed_usage_groups, get_default_contexts, insert_word
from lexsem.studies.scalar.direction import SEED_PAIRS, build_seed_scales, compute_direction

_SPLIT_FRACTIONS = (0.65, 0.1, 0.25)
_SENTENCES_PER_WORD = 10
_MAX_REPORTED_ERRORS = 50


def evaluate_scalar_identification(
    encoder: BaseEncoder, data: StudyData, sentences: str | None = None, dictionary: str | None = "auto"
) -> Result:
    """Classifies words. `score` is the test accuracy of ADJ-REP, a classifier on each word's mean vector.

    Args:
        encoder: The source of vectors.
        data: Usages or bare words. All rows of a word must have the same label and split.
        sentences: The corpus in which bare words are searched, as for `StudyData.read_text`. A word without any
            sentence is encoded in the default contexts.
        dictionary: The source of sense counts, as for `StudyData.count_senses`.
    """
    require_record_type(data.records, AnnotatedUsage)
    items_by_word: dict[str, list[AnnotatedUsage]] = defaultdict(list)
    for item in data.records:
        items_by_word[normalize_word(item.usage.headword)].append(item)
    for word, items in items_by_word.items():
        if len({(item.label, item.split) for item in items}) > 1 or not items[0].label:
            raise InputError(f"Each word needs one label and one split, and {word!r} has none or several.")
    words, labels = list(items_by_word), np.array([items[0].label for items in items_by_word.values()])
    corpus_usages = find_usages(data.read_text(sentences), words, _SENTENCES_PER_WORD) if sentences else {}
    usage_groups = [
        [item.usage for item in items if item.usage.has_context]
        or corpus_usages.get(word)
        or [insert_word(word, context, data.language) for context in get_default_contexts(data.language)]
        for word, items in items_by_word.items()
    ]
    vectors = np.stack([group.mean(axis=0) for group in embed_usage_groups(encoder, usage_groups)], axis=1)
    rows = group_rows_by_split(
        items[0].split or assign_split(word, _SPLIT_FRACTIONS, 0) for word, items in items_by_word.items()
    )

    selections = {
        method: select_classifier_layer(f"accuracy_{method.lower()}", f"Accuracy, {method}", [*features], labels, rows)
        for method, features in _build_features(encoder, data, words, vectors, dictionary).items()
    }
    predicted = selections["ADJ-REP"].predictions
    test_rows = [
        {"word": words[row], "label": str(labels[row]), "prediction": str(predicted[row])} for row in rows["test"]
    ]
    predictions = [{"ids": [item.id for item in items_by_word[row["word"]] if item.id], **row} for row in test_rows]
    metrics = [selection.metric for selection in selections.values()]
    result = Result(metrics, predictions, {"test_items": len(test_rows)})
    if errors := [row for row in test_rows if row["label"] != row["prediction"]]:
        result.tables.append(Table("Misclassified words", errors[:_MAX_REPORTED_ERRORS]))
    curves = {
        method.lower(): selection.test_accuracies
        for method, selection in selections.items()
        if method not in ("FREQ", "SENSE")
    }
    add_layer_curves(result, "Accuracy", curves)
    return result


def _build_features(
    encoder: BaseEncoder, data: StudyData, words: Sequence[str], vectors: np.ndarray, dictionary: str | None
) -> dict[str, np.ndarray]:
    """Returns each available method's features, [layers, words, ...], given `vectors` [layers, words, dim].

    The baselines FREQ and SENSE have a single layer.
    """
    features = {"ADJ-REP": vectors}
    seeds = SEED_PAIRS.get(data.language or "", {})
    if seed_scales := build_seed_scales(seeds.get("perfect") or seeds.get("1+", []), []):
        [seed_vectors] = embed_scales(encoder, seed_scales, data.language)
        features["PROTO-SIM"] = compute_cosine(vectors, seed_vectors[0].mean(axis=0)[:, None])
        if (direction := compute_direction(seed_scales, [seed_vectors])) is not None:
            features["DIFFVEC"] = np.abs(compute_cosine(vectors, direction[:, None]))
    if (frequencies := data.get_frequencies(words)) is not None:
        features["FREQ"] = frequencies[None]
    if sense_counts := data.count_senses(dictionary):
        features["SENSE"] = np.array([[sense_counts[word, None] for word in words]], float)
    return features
