"""Ranking and proposing substitutes for words in context (Garí Soler 2021, chapter 3)."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import compress
from typing import Any

import numpy as np

from lexsem.bounds import NonNegativeInt
from lexsem.corpora.corpus import Corpus
from lexsem.corpora.resources import StudyData
from lexsem.corpora.usages import read_usages
from lexsem.corpora.wordforms import normalize_word
from lexsem.encoders.base import BaseEncoder
from lexsem.encoders.opening import open_encoder
from lexsem.encoders.transformer.cloze import can_fill_mask
from lexsem.errors import InputError
from lexsem.metrics.best_oot import is_scorable
from lexsem.metrics.bootstrap import bootstrap
from lexsem.metrics.substitutes import compute_gap, rank_words
from lexsem.records import AnnotatedUsage, Usage, require_record_type
from lexsem.results import Bars, Figure, Result, Table
from lexsem.splits.assignment import hash_to_unit_interval
from lexsem.studies.layers import add_layer_curves
from lexsem.studies.substitution.candidates import build_candidate_pools, get_pool_key, select_single_words
from lexsem.studies.substitution.combination import combine_scores
from lexsem.studies.substitution.generation import report_proposals, score_proposals
from lexsem.studies.substitution.scoring import MASKED_LM_METHODS, METHOD_LABELS, CandidateScorer

_LABELS: dict[str, str] = {str(method): label for method, label in METHOD_LABELS.items()} | {
    "combination": "a combination tuned on validation data",
    "static": "static vectors",
    "static_context": "static vectors with their mean as context",
    "examples": "vectors from example sentences",
}
_VALIDATION_FRACTION = 0.15
_MIN_VALIDATION_USAGES = 20


def evaluate_lexical_substitution(
    encoder: BaseEncoder,
    data: StudyData,
    last_layers: NonNegativeInt | None = 4,
    window: NonNegativeInt = 1,
    static: str | None = None,
    examples: str | None = None,
    limit: NonNegativeInt | None = None,
) -> Result:
    """Ranks each usage's candidates, which are the one-word substitutes of all usages of its lemma.

    `score` is the test GAP of the combination of all methods, or of tTs with fewer than 20 validation usages.
    A masked language model also proposes substitutes. Data without gold substitutes gets only those proposals.

    Args:
        encoder: The source of vectors.
        data: Usages with their substitutes.
        last_layers: The number of layers whose vectors are averaged. None averages all layers.
        window: The number of context words on each side of the target, for AddCos.
        static: The name of the static vectors for the baselines `static` and `static_context`.
        examples: The path of a table of usages, each labelled with a substitute, for the method `examples`.
        limit: The size of a random sample of the usages. None uses all of them.
    """
    require_record_type(data.records, AnnotatedUsage)
    if not any(item.substitutes for item in data.records):
        return report_proposals(encoder, data)
    records = data.lemmatized_records
    pools = build_candidate_pools(records)
    rankable_items = [item for item in records if select_single_words(item.gold)]
    data.ledger.drop("without a substitute of one word", len(data.records) - len(rankable_items))
    sample = set(sorted(rankable_items, key=_hash_item)[:limit])
    items = [item for item in rankable_items if item in sample]
    data.ledger.drop("beyond study.limit", len(rankable_items) - len(items))
    is_test = _build_test_mask(items)
    candidates = [pools[get_pool_key(item)] for item in items]
    golds = [select_single_words(item.gold) for item in items]
    is_trivial = [len(gold) == len(words) for gold, words in zip(golds, candidates, strict=True)]
    if all(is_trivial):
        raise InputError(
            "No usage has a wrong candidate, so there is nothing to rank. Give several usages of a lemma, with "
            "different substitutes, and a lemma column or data.language."
        )
    data.ledger.note("usages whose candidates are all correct", sum(is_trivial))

    scorer = CandidateScorer(encoder, [item.usage for item in items], candidates, last_layers, window)
    scores = _compute_method_scores(scorer, data, static, examples)
    if (~is_test).sum() >= _MIN_VALIDATION_USAGES:
        frequencies = data.get_frequencies(scorer.words)
        features = [*scores.values(), *scorer.tts_by_layer.T, *([] if frequencies is None else [frequencies])]
        weights = np.array([gold.get(word, 0) for gold, words in zip(golds, candidates, strict=True) for word in words])
        combination = combine_scores(np.column_stack(features), weights, scorer.usage_indices, ~is_test)
        scores = {"combination": combination} | scores

    def rank_candidates(flat_scores: np.ndarray) -> list[list[str]]:
        return list(map(rank_words, candidates, scorer.split_by_usage(flat_scores), strict=True))

    def compute_gaps(flat_scores: np.ndarray) -> np.ndarray:
        return np.array(list(map(compute_gap, rank_candidates(flat_scores), golds, strict=True)))

    gaps_by_method = {method: compute_gaps(flat_scores) for method, flat_scores in scores.items()}
    metrics = [
        Figure(f"gap_{method}", f"GAP, {_LABELS[method]}", bootstrap(np.mean, gaps[is_test]))
        for method, gaps in gaps_by_method.items()
    ]
    primary_method = next(iter(scores))
    rankings = rank_candidates(scores[primary_method])
    rows: list[dict[str, Any]] = [
        {"id": item.id, "text": item.usage.to_marked_text(), "gold": list(gold), "ranking": ranking, "gap": gap}
        for item, gold, ranking, gap in zip(
            items, golds, rankings, gaps_by_method[primary_method].tolist(), strict=True
        )
    ]
    if can_fill_mask(encoder):
        phrase_items = _select_phrase_items(records, items, is_test, is_sample=len(items) < len(rankable_items))
        metrics += score_proposals(encoder, items, is_test, rows, data.language, phrase_items)
        unscored_count = sum(not is_scorable(item.gold) for item in [*compress(items, is_test), *phrase_items])
        data.ledger.note("test usages excluded from best and out-of-ten, with fewer than two responses", unscored_count)
    test_rows = list(compress(rows, is_test))
    table = Table.sample([row | {"ranking": row["ranking"][:5]} for row in test_rows], list(test_rows[0])[1:])
    mean_gaps = [gaps[is_test].mean() for gaps in gaps_by_method.values()]
    bars = Bars("GAP by method", "GAP", [_LABELS[method] for method in gaps_by_method], {"GAP": mean_gaps})
    result = Result(metrics, test_rows, {"test_items": len(test_rows)}, [bars], [table])
    if not is_test.all():
        result.details |= {f"validation_gap_{method}": gaps[~is_test].mean() for method, gaps in gaps_by_method.items()}
    curve = [compute_gaps(column)[is_test].mean() for column in scorer.tts_by_layer.T]
    add_layer_curves(result, "GAP of tTs", {"gap": curve})
    return result


def _compute_method_scores(
    scorer: CandidateScorer, data: StudyData, static_encoder_name: str | None, examples_path: str | None
) -> dict[str, np.ndarray]:
    """Returns the flat scores of each method that the encoder and the settings support, tTs first."""
    encoder = scorer.encoder
    methods = [method for method in METHOD_LABELS if can_fill_mask(encoder) or method not in MASKED_LM_METHODS]
    scores: dict[str, np.ndarray] = {method: scorer.compute_scores(method) for method in methods}
    is_unscored = [np.isnan(usage_scores).all() for usage_scores in scorer.split_by_usage(scores["tts"])]
    if all(is_unscored):
        raise InputError(
            f"{encoder.name} has vectors for none of the usages. Check that it covers the data's language."
        )
    data.ledger.note("usages ranked alphabetically by tTs, for lack of vectors", int(sum(is_unscored)))
    if static_encoder_name:
        baseline = CandidateScorer(open_encoder(static_encoder_name), scorer.usages, scorer.candidates)
        scores |= {"static": baseline.compute_scores("tts_lemma"), "static_context": baseline.compute_scores("c2vf")}
    if examples_path:
        scores["examples"] = scorer.compute_example_scores(_read_examples(data, examples_path))
    return scores


def _hash_item(item: AnnotatedUsage) -> float:
    """Returns the number in [0, 1) by which `limit` samples the item."""
    return hash_to_unit_interval(item.usage.to_marked_text(), 0)


def _build_test_mask(items: Sequence[AnnotatedUsage]) -> np.ndarray:
    """Without declared splits, 15% of the lemmas are validation data, provided that they have enough usages."""
    if any(item.split for item in items):
        is_test = np.array([item.split in (None, "test") for item in items])
    else:
        lemma_hashes = np.array([hash_to_unit_interval(normalize_word(item.usage.headword), 0) for item in items])
        is_test = lemma_hashes >= _VALIDATION_FRACTION
        is_test |= (~is_test).sum() < _MIN_VALIDATION_USAGES
    if not is_test.any():
        raise InputError("No test usage has a substitute of one word.")
    return is_test


def _select_phrase_items(
    records: Sequence[AnnotatedUsage], items: Sequence[AnnotatedUsage], is_test: np.ndarray, is_sample: bool
) -> list[AnnotatedUsage]:
    """Returns the test usages that have substitutes but no one-word substitute, sampled at the rate of `items`."""
    max_hash = max(map(_hash_item, items)) if is_sample else 1
    validation_lemmas = {normalize_word(item.usage.headword) for item in compress(items, ~is_test) if not item.split}
    return [
        item
        for item in records
        if item.gold and not select_single_words(item.gold) and _hash_item(item) <= max_hash
        if item.split in (None, "test") and normalize_word(item.usage.headword) not in validation_lemmas
    ]


def _read_examples(data: StudyData, path: str) -> dict[tuple[str, str], list[Usage]]:
    """Returns the labelled usages of a table, by normalized headword and label."""
    examples = defaultdict(list)
    for item in data.read(Corpus(read_usages, path=path)):
        if item.label:
            examples[normalize_word(item.usage.headword), normalize_word(item.label)].append(item.usage)
    if not examples:
        raise InputError(f"{path} needs a label column, with the substitute that each usage is an example of.")
    return examples
