"""Indirect answers: "It was great" in reply to "Was it good?" means yes (Garí Soler 2021, 8.2.5)."""

import numpy as np

from lexsem.bounds import NonNegativeFloat
from lexsem.corpora.adjectives.indirect_answers import NEGATED
from lexsem.corpora.adjectives.scales import read_scales
from lexsem.corpora.corpus import Corpus
from lexsem.corpora.resources import StudyData
from lexsem.corpora.wordforms import normalize_word
from lexsem.encoders.base import BaseEncoder
from lexsem.errors import InputError
from lexsem.metrics.bootstrap import bootstrap
from lexsem.metrics.classification import compute_accuracy, compute_precision, compute_recall
from lexsem.metrics.cosines import compute_cosine
from lexsem.records import UsagePair, require_record_type
from lexsem.results import Figure, Result, Table
from lexsem.studies.layers import add_layer_curves, find_best_layer, select_default_layer
from lexsem.studies.scalar.contexts import embed_scales
from lexsem.studies.scalar.direction import SEED_PAIRS, build_pair_scale, build_seed_scales, compute_direction

_SETS_BY_ABBREVIATION = {"WK": "wilkinson", "DM": "demelo", "CD": "crowd"}


def evaluate_indirect_answers(
    encoder: BaseEncoder,
    data: StudyData,
    layer: int | None = None,
    tie: NonNegativeFloat = 0.01,
    dictionary: str | None = "auto",
) -> Result:
    """Predicts whether answers mean yes, from the intensity of two adjectives. `score` is DIFFVEC-WK's accuracy.

    Args:
        encoder: The source of vectors, for English.
        data: Pairs of a question and an answer, with the label 1 for yes. The kind `negated` inverts a prediction.
        layer: Defaults to 11 of 12, which the thesis selected on these same questions.
        tie: The prediction is yes unless the answer's adjective is milder than the question's by more than this.
        dictionary: The source of sense counts, as for `StudyData.count_senses`.
    """
    pairs, layer = data.records, select_default_layer(encoder, layer, 11)
    require_record_type(pairs, UsagePair)
    gold, is_negated = np.array([pair.label for pair in pairs]), np.array([pair.kind == NEGATED for pair in pairs])
    if not set(gold) <= {0, 1}:
        raise InputError("Each label must be yes or no.")
    scales = data.read(Corpus(read_scales, "scalar-adjectives"))
    sources = {
        abbreviation: [scale for scale in scales if scale.set == set_name]
        for abbreviation, set_name in _SETS_BY_ABBREVIATION.items()
    }
    sources["1+"] = build_seed_scales(SEED_PAIRS["en"]["1+"], scales)
    vectors = encoder.embed_pairs([(pair.first, pair.second) for pair in pairs], "all")
    is_missing = np.isnan(vectors).any(axis=(1, 2, 3))
    if is_missing.all():
        raise InputError(f"{encoder.name} has vectors for none of the pairs. Check that it covers English.")
    data.ledger.note("pairs without a vector, treated as equally intense", int(is_missing.sum()))

    def predict_answers(differences: np.ndarray, margin: float = 0.0) -> np.ndarray:
        """`differences` [..., pairs] are the answers' intensities minus the questions'. NaN counts as 0."""
        return ((np.nan_to_num(differences) >= -margin) != is_negated).astype(int)

    layer_predictions = {}  # by method, [layers, pairs]
    for source, source_scales in sources.items():
        pair_scales = [build_pair_scale(scale.ends, scale.contexts) for scale in source_scales]
        if (direction := compute_direction(pair_scales, embed_scales(encoder, pair_scales, "en"))) is not None:
            differences = np.diff(compute_cosine(vectors, direction), axis=1)[:, 0].T
            layer_predictions[f"DIFFVEC-{source}"] = predict_answers(differences, tie)
    if not layer_predictions:
        raise InputError(f"{encoder.name} has vectors for no English scale.")
    predictions = {method: predicted[layer] for method, predicted in layer_predictions.items()}
    # The baselines assume that a milder word is more frequent and has more senses.
    words = [usage.word for pair in pairs for usage in (pair.first, pair.second)]
    sense_counts = data.count_senses(dictionary)
    if (frequencies := data.get_frequencies(words)) is not None:
        predictions["FREQ"] = predict_answers(frequencies[::2] - frequencies[1::2])
    if sense_counts:
        counts = np.array([sense_counts[normalize_word(word), None] or np.nan for word in words])
        predictions["SENSE"] = predict_answers(counts[::2] - counts[1::2])
    predictions["always yes"] = np.ones(len(gold), int)

    primary_predictions = next(iter(predictions.values())).tolist()
    rows = [
        pair.shown() | {"negated": pair.kind == NEGATED, "label": pair.label, "prediction": prediction}
        for pair, prediction in zip(pairs, primary_predictions, strict=True)
    ]
    result = Result([], rows)
    for method, predicted in predictions.items():
        key = method.lower().replace(" ", "_")
        label = f"Accuracy, {method}, layer {layer}" if method in layer_predictions else f"Accuracy, {method}"
        result.figures.append(Figure(f"accuracy_{key}", label, bootstrap(compute_accuracy, predicted, gold)))
        result.details[f"f_{key}"] = compute_macro_f(predicted, gold)
    curves = {
        method.lower(): [compute_accuracy(predicted, gold) for predicted in by_layer]
        for method, by_layer in layer_predictions.items()
    }
    best_layers = [
        {"method": method, "layer": find_best_layer(curve), "accuracy": max(curve)} for method, curve in curves.items()
    ]
    result.tables += [Table("Best layers on the test data", best_layers), Table.sample(rows, list(rows[0])[1:])]
    add_layer_curves(result, "Accuracy", curves)
    return result


def compute_macro_f(predicted: np.ndarray, gold: np.ndarray) -> float:
    """Returns the harmonic mean of macro-averaged precision and macro-averaged recall, for the labels 0 and 1."""
    precision, recall = (
        (compute_metric(predicted, gold) + compute_metric(1 - predicted, 1 - gold)) / 2
        for compute_metric in (compute_precision, compute_recall)
    )
    return 2 * precision * recall / (precision + recall) if precision + recall else 0.0
