"""Ranking the words of scales by intensity (Garí Soler 2021, 8.2 and 8.3)."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from lexsem.bounds import NonNegativeFloat
from lexsem.corpora.resources import StudyData
from lexsem.corpora.wordforms import normalize_word
from lexsem.encoders.base import BaseEncoder
from lexsem.errors import InputError
from lexsem.metrics.bootstrap import bootstrap
from lexsem.metrics.cosines import compute_cosine
from lexsem.metrics.orderings import ORDERING_METRICS, compute_ordering_sums, compute_weighted_mean
from lexsem.records import Scale, require_record_type
from lexsem.results import Figure, Result, Table
from lexsem.studies.layers import add_layer_curves, find_best_layer
from lexsem.studies.scalar.contexts import embed_scales
from lexsem.studies.scalar.direction import (
    SEED_PAIRS,
    SeedPair,
    build_seed_scales,
    compute_direction,
    compute_intensities,
    validate_seed_pairs,
)
from lexsem.studies.scalar.sentences import collect_contexts

type _SetAndMethod = tuple[str, str]

_SET_ABBREVIATIONS = {"demelo": "DM", "crowd": "CD", "wilkinson": "WK"}
# The first of these that the data supports gives `score`.
_PRIMARY_METRICS = (("crowd", "DIFFVEC-DM"), ("demelo", "DIFFVEC-1+"))


class _ScaleScores(NamedTuple):
    """One scale's predicted `intensities`, [words, layers], and `gold_ranks`, [words]."""

    intensities: np.ndarray
    gold_ranks: np.ndarray


def evaluate_scalar_ranking(
    encoder: BaseEncoder,
    data: StudyData,
    layer: int = -1,
    tie: NonNegativeFloat = 0.0,
    seeds: Sequence[SeedPair] | None = None,
    sentences: str | None = None,
    dictionary: str | None = "auto",
) -> Result:
    """Ranks the words of each scale by DIFFVEC, by BERTSIM and by two baselines.

    `score` is the pairwise accuracy of DIFFVEC-DM on CROWD, else of DIFFVEC-1+ on DEMELO, else of the first seed
    pairs on the first set.

    Args:
        encoder: The source of vectors.
        data: Scales, grouped in named sets.
        layer: The layer of the reported metrics.
        tie: The maximum difference between two DIFFVEC intensities that is predicted as a tie.
        seeds: Pairs of a mild and an extreme word, which replace the language's built-in pairs.
        sentences: Replaces the scales' contexts: `frames` for the default contexts, or a corpus to collect contexts
            from, as for `StudyData.read_text`.
        dictionary: The source of sense counts, as for `StudyData.count_senses`.
    """
    require_record_type(data.records, Scale)
    layer, scales = encoder.resolve_layer(layer), list(data.records)
    if sentences:
        scales = [replace(scale, contexts=()) for scale in scales]
        if sentences != "frames":
            scales = collect_contexts(scales, data.read_text(sentences), encoder)
    data.ledger.note(
        "scales without sentences, encoded in the default contexts", sum(not scale.contexts for scale in scales)
    )
    seed_pairs = {"seeds": validate_seed_pairs(seeds)} if seeds else SEED_PAIRS.get(data.language or "", {})
    seed_sources = {source: build_seed_scales(pairs, scales) for source, pairs in seed_pairs.items()}
    all_scales = list(dict.fromkeys([*scales, *(scale for group in seed_sources.values() for scale in group)]))
    vectors = dict(zip(all_scales, embed_scales(encoder, all_scales, data.language), strict=True))
    valid_scales = [scale for scale in scales if scale.set and not np.isnan(vectors[scale]).any()]
    data.ledger.drop("with a word that has no vector", sum(bool(scale.set) for scale in scales) - len(valid_scales))
    scales_by_set: dict[str, list[Scale]] = {}
    for scale in valid_scales:
        scales_by_set.setdefault(scale.set or "", []).append(scale)
    sense_counts = {} if any(scale.senses for scale in valid_scales) else data.count_senses(dictionary)

    scores: dict[_SetAndMethod, list[_ScaleScores]] = {}
    tested_scales: dict[_SetAndMethod, list[Scale]] = {}
    for set_name, set_scales in scales_by_set.items():
        for source, source_scales in (seed_sources | _select_source_scales(scales_by_set, set_name)).items():
            direction = compute_direction(source_scales, [vectors[scale] for scale in source_scales])
            held_out_scales = [
                scale
                for scale in set_scales
                if not any(set(pair) <= set(scale.words) for pair in seed_pairs.get(source, ()))
            ]
            if direction is not None and held_out_scales:
                method, excluded_count = f"DIFFVEC-{source}", len(set_scales) - len(held_out_scales)
                data.ledger.note(f"scales excluded from {method}, which contain a seed pair", excluded_count)
                tested_scales[set_name, method] = held_out_scales
                scores[set_name, method] = [
                    _ScaleScores(compute_intensities(vectors[scale], direction), np.array(scale.ranks))
                    for scale in held_out_scales
                ]
        scores[set_name, "BERTSIM"] = [
            _score_similarity_to_extreme(scale, vectors[scale]) for scale in set_scales if len(scale.words) > 2
        ]
        scores[set_name, "FREQ"] = _score_frequencies(set_scales, data)
        scores[set_name, "SENSE"] = _score_sense_counts(set_scales, sense_counts)
    primary_key = next((key for key in (*_PRIMARY_METRICS, *tested_scales) if key in tested_scales), None)
    if primary_key is None:
        raise InputError("No direction can be built. Set data.language, or 'study.seeds=[[good,awesome]]'.")
    predictions = [
        _build_prediction_row(scale, scale_scores.intensities[:, layer], tie)
        for scale, scale_scores in zip(tested_scales[primary_key], scores[primary_key], strict=True)
    ]
    return _build_result({key: scores[key] for key in (primary_key, *scores) if scores[key]}, predictions, layer, tie)


def _select_source_scales(scales_by_set: Mapping[str, Sequence[Scale]], tested_set: str) -> dict[str, list[Scale]]:
    """Returns, for each other set's abbreviation, its scales with neither end among the words of `tested_set`."""
    tested_words = {word for scale in scales_by_set[tested_set] for word in scale.words}
    return {
        _SET_ABBREVIATIONS.get(set_name, set_name): [scale for scale in scales if tested_words.isdisjoint(scale.ends)]
        for set_name, scales in scales_by_set.items()
        if set_name != tested_set
    }


def _score_similarity_to_extreme(scale: Scale, vectors: np.ndarray) -> _ScaleScores:
    """BERTSIM: scores each word except the most extreme one by its cosine with that word."""
    extreme_index = scale.words.index(scale.ends[1])
    other_indices = np.delete(np.arange(len(vectors)), extreme_index)
    cosines = compute_cosine(vectors[other_indices], vectors[extreme_index]).mean(axis=1)
    return _ScaleScores(cosines, np.array(scale.ranks)[other_indices])


def _score_frequencies(scales: Sequence[Scale], data: StudyData) -> list[_ScaleScores]:
    """FREQ: a more frequent word is milder. The list is empty for a language without frequencies."""
    return [
        _ScaleScores(-frequencies[:, None], np.array(scale.ranks))
        for scale in scales
        if (frequencies := data.get_frequencies(scale.words)) is not None
    ]


def _score_sense_counts(
    scales: Sequence[Scale], sense_counts: Mapping[tuple[str, str | None], int]
) -> list[_ScaleScores]:
    """SENSE: a word with more senses is milder. A missing count is the mean, and without counts the list is empty."""
    counts_by_scale = [
        np.array(scale.senses or [sense_counts.get((normalize_word(word), None)) for word in scale.words], float)
        for scale in scales
    ]
    if np.isnan(all_counts := np.concatenate(counts_by_scale)).all():
        return []
    mean_count = np.nanmean(all_counts).round()
    return [
        _ScaleScores(-np.nan_to_num(counts, nan=mean_count)[:, None], np.array(scale.ranks))
        for scale, counts in zip(scales, counts_by_scale, strict=True)
    ]


def _build_prediction_row(scale: Scale, intensities: np.ndarray, tie: float) -> dict[str, Any]:
    """Returns a row of `predictions.jsonl`, with the ranking by `intensities` [words] written as "a < b = c"."""
    first_index, *other_indices = order = intensities.argsort()
    signs = np.where(np.diff(intensities[order]) > tie, "<", "=")
    suffix = "".join(f" {sign} {scale.words[index]}" for sign, index in zip(signs, other_indices, strict=True))
    return {
        "ids": list(scale.ids),
        "set": scale.set,
        "gold": str(scale),
        "prediction": scale.words[first_index] + suffix,
        "sentences": [context.to_marked_text() for context in scale.contexts],
    }


def _build_result(
    scores: Mapping[_SetAndMethod, Sequence[_ScaleScores]], predictions: list[dict[str, Any]], layer: int, tie: float
) -> Result:
    """Reports pairwise accuracy, tau and rho for each set and method, in the order of `scores`."""
    result, table_rows = Result([], predictions), []
    curves_by_set: dict[str, dict[str, list[float]]] = {}
    for (set_name, method), scale_scores in scores.items():
        has_layers = scale_scores[0].intensities.shape[1] > 1
        method_tie = tie if method.startswith("DIFFVEC") else 0.0
        sums = np.array([compute_ordering_sums(*item, method_tie) for item in scale_scores])
        values = np.apply_along_axis(compute_weighted_mean, 2, sums.sum(axis=0))  # [layers, metrics]
        layer_index, key = layer if has_layers else 0, f"{set_name}_{method.lower()}"
        label = f"P-ACC on {set_name.upper()}, {method}" + (f", layer {layer}" if has_layers else "")
        estimate = bootstrap(lambda sample: compute_weighted_mean(sample.sum(axis=0)), sums[:, layer_index, 0])
        result.figures.append(Figure(key, label, estimate))
        result.details |= {f"{key}_tau": values[layer_index, 1], f"{key}_rho": values[layer_index, 2]}
        accuracies = values[:, 0].tolist()
        best_layer = find_best_layer(accuracies)
        table_rows.append(
            {
                "set": set_name,
                "method": method,
                **dict(zip(ORDERING_METRICS.values(), values[layer_index].tolist(), strict=True)),
                "best layer on the test data": best_layer if has_layers else None,
                "its P-ACC": accuracies[best_layer],
            }
        )
        if has_layers:
            curves_by_set.setdefault(set_name, {})[key] = accuracies
    for set_name, curves in curves_by_set.items():
        add_layer_curves(result, f"P-ACC on {set_name.upper()}", curves)
    result.tables += [Table.sample(predictions, ("gold", "prediction")), Table("All methods", table_rows)]
    return result
