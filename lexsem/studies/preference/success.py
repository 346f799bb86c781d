"""The success rate: how often a model prefers a blanked word to a distractor (Mickus 2022, 5.4.2)."""

import re
from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

import numpy as np

from lexsem.bounds import PositiveInt, Seed
from lexsem.corpora.resources import StudyData
from lexsem.encoders.base import BaseEncoder
from lexsem.errors import InputError, validate_choice
from lexsem.metrics.bootstrap import bootstrap_mean
from lexsem.records import SPLITS, Choice, Split
from lexsem.results import Figure, Plot, Result, Table
from lexsem.splits.text import TextSplitConfig
from lexsem.studies.preference.annotation import write_annotation_table
from lexsem.studies.preference.contexts import ContextIndex
from lexsem.studies.preference.pairs import PairSelector
from lexsem.studies.preference.scorers import ScorerConfig, compute_margins, compute_success

_SPLIT_FRACTIONS = (0.8, 0.05, 0.15)
_MAX_HELD_OUT_SENTENCES = 200_000


def evaluate_substitution(
    encoder: BaseEncoder,
    data: StudyData,
    panel: ScorerConfig,
    pairs: PairSelector,
    k: PositiveInt | Sequence[PositiveInt] = (1, 3, 5),
    split: Split = "test",
    seed: Seed = 0,
) -> Result:
    """Measures success rates on held-out sentences, which the n-gram and word2vec baselines are not trained on.

    Args:
        encoder: The model of the primary metric.
        data: Running text.
        panel: The other models.
        pairs: Selects the pairs of words.
        k: The numbers of contexts whose margins are summed. A smaller number uses the first contexts of an item.
        split: The held-out split that supplies the contexts.
        seed: Selects the splits, the pairs and the contexts, and seeds the baselines.

    Returns:
        Each model's success rate for the largest `k`, the encoder's first, and the items as `items.xlsx`.
    """
    validate_choice("study.split", split, SPLITS)
    context_counts = sorted({*np.atleast_1d(k).tolist()})
    if not context_counts or not all(isinstance(count, int) and count > 0 for count in context_counts):
        raise InputError(f"study.k is {k}: it must have positive numbers of contexts, as in [1,3,5].")
    max_count = context_counts[-1]
    split_config = TextSplitConfig(
        fractions=_SPLIT_FRACTIONS, split_seed=seed, seed=seed, most_held_out=_MAX_HELD_OUT_SENTENCES
    )
    splits = split_config.split_records(data.records, data.ledger, data.language)
    scorers, trained_models = panel.build_scorers(encoder, splits)
    context_index = ContextIndex(splits[split], data.language, seed)
    choices = pairs.build_choices(data, context_index, max_count, max_count, next(iter(trained_models), encoder))
    summed_margins = {  # Each is [choices, context counts].
        name: np.cumsum(compute_margins(scorer, choices), axis=1)[:, np.array(context_counts) - 1]
        for name, scorer in scorers.items()
    }

    final_margins = {name: margins[:, -1] for name, margins in summed_margins.items()}
    result = score_margins(final_margins, choices, f", k = {max_count}")
    curves = {
        name: dict(zip(context_counts, compute_success(margins).mean(axis=0).tolist(), strict=True))
        for name, margins in summed_margins.items()
    }
    for name, curve in curves.items():
        result.details |= {f"success_{format_metric_key(name)}_k{count}": rate for count, rate in curve.items()}
    result.plots.append(Plot("Success by number of contexts", "k", "success rate", curves))
    result.files["items.xlsx"] = partial(write_annotation_table, choices)
    return result


def score_margins(
    margins_by_model: Mapping[str, np.ndarray], choices: Sequence[Choice], label_suffix: str = ""
) -> Result:
    """Returns each model's success rate, overall and by kind of pair. Confidence intervals resample pairs.

    Args:
        margins_by_model: By model name, the margin of each choice. The first model gives the primary metric.
        choices: The items.
        label_suffix: Is appended to the label of each metric.
    """
    pair_keys, kinds = get_pair_keys(choices), np.array([choice.kind for choice in choices])
    metrics, model_rows, details = [], [], {"items": float(len(choices))}
    for name, margins in margins_by_model.items():
        key, successes = f"success_{format_metric_key(name)}", compute_success(margins)
        metrics.append(Figure(key, f"Success rate, {name}{label_suffix}", bootstrap_mean(successes, pair_keys)))
        rate_by_kind = {kind: float(successes[kinds == kind].mean()) for kind in dict.fromkeys(kinds.tolist())}
        model_rows.append({"model": name, **rate_by_kind, "ties": float(np.mean(margins == 0))})
        details |= {f"{key}_{format_metric_key(kind)}": rate for kind, rate in rate_by_kind.items()}
    rows: list[dict[str, Any]] = [
        {
            "id": choice.id,
            "target": choice.target,
            "distractor": choice.distractor,
            "kind": choice.kind,
            "contexts": list(choice.contexts),
            "margins": {name: float(margins[index]) for name, margins in margins_by_model.items()},
        }
        for index, choice in enumerate(choices)
    ]
    first_model = next(iter(margins_by_model))
    table_rows = [row | {"first context": row["contexts"][0], "margin": row["margins"][first_model]} for row in rows]
    sample_table = Table.sample(table_rows, ("target", "distractor", "kind", "first context", "margin"))
    return Result(metrics, rows, details, tables=[Table("Success by kind of pair", model_rows), sample_table])


def get_pair_keys(choices: Sequence[Choice]) -> list[str]:
    """Returns a key for each choice, which is equal for both directions of a pair."""
    return [" / ".join(sorted((choice.target, choice.distractor))) for choice in choices]


def format_metric_key(name: str) -> str:
    """Returns `name` in snake case, for a key of `metrics.json`."""
    return re.sub(r"\W+", "_", name.lower()).strip("_")
