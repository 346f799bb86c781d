"""Cloze queries on the properties of nouns and on their quantifiers (Garí Soler 2021, 9.3)."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import torch

from lexsem.corpora.adjectives.cloze import QUANTIFIERS_BY_TEMPLATE
from lexsem.corpora.wordforms import normalize_word
from lexsem.encoders.base import BaseEncoder
from lexsem.encoders.transformer.cloze import Cloze
from lexsem.metrics.bootstrap import bootstrap, bootstrap_mean
from lexsem.records import AnnotatedUsage, require_record_type
from lexsem.results import Bars, Estimate, Figure, Result, Table

type _RowsByTemplate = Mapping[str, list[dict[str, Any]]]

_RANK_CUTOFFS = (1, 5, 10)
_QUANTIFIER_WORDS = ("all", "most", "some")


def evaluate_noun_cloze(encoder: BaseEncoder, queries: Sequence[AnnotatedUsage]) -> Result:
    """Predicts masked targets. `score` is the fraction of property queries with a correct answer in the top 10 tokens.

    Args:
        encoder: A masked language model.
        queries: Each has its correct answers as `substitutes`, its template as `label`, and its noun as `group`.
    """
    require_record_type(queries, AnnotatedUsage)
    cloze = Cloze(encoder)
    rows = [
        _build_prediction_row(query, scores, cloze.words)
        for query, scores in zip(
            queries, cloze.iterate_log_probabilities([query.usage for query in queries]), strict=True
        )
    ]
    rows_by_template: dict[str, list[dict[str, Any]]] = defaultdict(list)
    for row in rows:
        rows_by_template[row["template"]].append(row)
    property_templates = [template for template in rows_by_template if template not in QUANTIFIERS_BY_TEMPLATE]
    templates = property_templates or list(rows_by_template)
    scored_rows = [row for template in templates for row in rows_by_template[template]]
    hit_rate = bootstrap_mean(
        [row["place"] is not None for row in scored_rows], [row["noun"] or row["text"] for row in scored_rows]
    )
    result = Result([Figure("right_at_10", "Fraction of queries with a correct answer in the top 10", hit_rate)], rows)
    vocabulary = set(map(normalize_word, cloze.words))
    if oov_count := sum(vocabulary.isdisjoint(map(normalize_word, row["answers"])) for row in scored_rows):
        result.figures.append(Figure.count("out_of_vocabulary", "Queries without a single-token answer", oov_count))
    _add_template_counts(result, {template: rows_by_template[template] for template in templates})
    result.tables.append(Table.sample(rows, ("text", "answers", "prediction")))
    _add_quantifier_counts(result, rows_by_template)
    return result


def _build_prediction_row(query: AnnotatedUsage, scores: np.ndarray, vocabulary: Sequence[str]) -> dict[str, Any]:
    """Ranks `vocabulary` by `scores`. The row's `place` is the rank of the first correct answer, from 1, or None."""
    token_ids = torch.from_numpy(scores).topk(_RANK_CUTOFFS[-1]).indices.tolist()
    predicted_words = [normalize_word(vocabulary[token_id]) for token_id in token_ids]
    answers = set(map(normalize_word, query.substitutes))
    return {
        "id": query.id,
        "template": query.label or "all",
        "noun": query.group,
        "text": query.usage.replaced("[MASK]").text,
        "answers": list(query.substitutes),
        "prediction": predicted_words,
        "place": next((rank for rank, word in enumerate(predicted_words, start=1) if word in answers), None),
    }


def _add_template_counts(result: Result, rows_by_template: _RowsByTemplate) -> None:
    """Adds, for each template and rank cutoff, the number of queries with a correct answer."""
    hit_counts = {
        f"at {cutoff}": [sum((row["place"] or np.inf) <= cutoff for row in rows) for rows in rows_by_template.values()]
        for cutoff in _RANK_CUTOFFS
    }
    title = "Queries with a correct answer"
    result.plots.append(Bars(f"{title}, by template", "queries", list(rows_by_template), hit_counts))
    table_rows = [
        {"template": template, "queries": len(rows), **{name: counts[index] for name, counts in hit_counts.items()}}
        for index, (template, rows) in enumerate(rows_by_template.items())
    ]
    result.tables.append(Table(title, table_rows))
    for template, count in zip(rows_by_template, hit_counts["at 10"], strict=True):
        result.details[f"{template.replace(' ', '_')}_at_10"] = count


def _add_quantifier_counts(result: Result, rows_by_template: _RowsByTemplate) -> None:
    """Adds, for each set of quantifier queries, how often each quantifier is predicted and outranks "some"."""
    table_rows = []
    for template in filter(rows_by_template.__contains__, QUANTIFIERS_BY_TEMPLATE):
        set_name, rankings = template[-1], [row["prediction"] for row in rows_by_template[template]]
        for word in _QUANTIFIER_WORDS:
            label = f'Of {len(rankings)} in set {set_name}, queries with "{word}" in the top 10'
            count = bootstrap(np.sum, [word in ranking for ranking in rankings])
            result.figures.append(Figure(f"set_{set_name.lower()}_{word}", label, Estimate(*map(round, count))))
        for word in _QUANTIFIER_WORDS[:2]:
            outranks = [
                ranking.index(word) < ranking.index("some") for ranking in rankings if {word, "some"} <= set(ranking)
            ]
            table_rows.append(
                {"set": set_name, "quantifier": word, 'with "some"': len(outranks), "before it": sum(outranks)}
            )
    if table_rows:
        result.tables.append(Table("Order of the quantifiers", table_rows))
