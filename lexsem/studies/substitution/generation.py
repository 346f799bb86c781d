"""Lexical substitution without candidates: proposals, scored by best and out-of-ten against gold substitutes."""

from collections.abc import Sequence
from itertools import product
from typing import Any

import numpy as np

from lexsem.corpora.resources import StudyData
from lexsem.encoders.base import BaseEncoder
from lexsem.metrics.best_oot import ItemScore, is_scorable, score_guesses
from lexsem.metrics.bootstrap import bootstrap
from lexsem.records import AnnotatedUsage
from lexsem.results import Figure, Result, Table
from lexsem.studies.substitution.candidates import lowercase_answers
from lexsem.studies.substitution.proposals import DEFAULT_WEIGHTS, FeatureWeights, iterate_shortlists

_PROPOSAL_COUNT = 10
_WEIGHT_GRID = list(product([1.0], [0.0, 1.0, 2.0, 4.0], [0.0, 10.0, 20.0, 40.0]))


def score_proposals(
    encoder: BaseEncoder,
    items: Sequence[AnnotatedUsage],
    is_test: np.ndarray,
    rows: list[dict[str, Any]],
    language: str | None,
    phrase_items: Sequence[AnnotatedUsage] = (),
) -> list[Figure]:
    """Proposes substitutes, adds them to `rows`, and scores them as SemEval-2007's `score.pl` does.

    Args:
        encoder: A masked language model.
        items: The usages. Those that are not test items select the feature weights.
        is_test: A boolean for each of `items`.
        rows: The prediction row of each of `items`, which gets the key `proposals`.
        language: The language in which proposals are lemmatized.
        phrase_items: Test items whose substitutes are all phrases. No proposal matches one, so they score 0.

    Returns:
        Best and out-of-ten, and their mode variants. The list is empty if no test item has two responses.
    """
    shortlists = list(iterate_shortlists(encoder, [item.usage for item in items], language))
    golds = [lowercase_answers(item.gold) for item in items]
    validation_indices = [index for index in np.flatnonzero(~is_test).tolist() if is_scorable(golds[index])]

    def sum_credits(weights: FeatureWeights) -> float:
        return sum(
            _score_ignoring_case(shortlists[index].select_top_lemmas(weights, _PROPOSAL_COUNT), golds[index]).credit
            for index in validation_indices
        )

    best_weights = max([DEFAULT_WEIGHTS, *_WEIGHT_GRID], key=sum_credits)
    for row, shortlist in zip(rows, shortlists, strict=True):
        row["proposals"] = shortlist.select_top_lemmas(best_weights, _PROPOSAL_COUNT)
    answers = [(rows[index]["proposals"], golds[index]) for index in np.flatnonzero(is_test)]
    answers += [([], lowercase_answers(item.gold)) for item in phrase_items]
    metrics = []
    for key, label, k in (("best", "Best", 1), ("oot", "Out of ten", _PROPOSAL_COUNT)):
        scores = [_score_ignoring_case(proposals[:k], gold) for proposals, gold in answers if is_scorable(gold)]
        if credits := [100 * score.credit for score in scores]:
            metrics.append(Figure(key, f"{label}, with no candidates given", bootstrap(np.mean, credits)))
        if mode_hits := [100 * score.matches_mode for score in scores if score.matches_mode is not None]:
            mode_label = f"{label}, for the most frequent substitute"
            metrics.append(Figure(f"{key}_mode", mode_label, bootstrap(np.mean, mode_hits)))
    return metrics


def report_proposals(encoder: BaseEncoder, data: StudyData) -> Result:
    """Returns unscored proposals, for usages without gold substitutes. `score` is the number of usages."""
    items = data.lemmatized_records
    shortlists = iterate_shortlists(encoder, [item.usage for item in items], data.language)
    rows = [
        {
            "id": item.id,
            "text": item.usage.to_marked_text(),
            "proposals": shortlist.select_top_lemmas(DEFAULT_WEIGHTS, _PROPOSAL_COUNT),
        }
        for item, shortlist in zip(items, shortlists, strict=True)
    ]
    usage_count = Figure.count("usages", "Usages given substitutes", len(rows))
    return Result([usage_count], rows, tables=[Table.sample(rows, ("text", "proposals"))])


def _score_ignoring_case(proposals: Sequence[str], lowercase_gold: dict[str, float]) -> ItemScore:
    return score_guesses([proposal.lower() for proposal in proposals], lowercase_gold)
