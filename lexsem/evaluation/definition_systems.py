"""Compares a model's glosses with those of three trivial systems, which ignore the context and need no model."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, cast

import numpy as np

from lexsem.encoders.transformer.encoder import Encoder
from lexsem.evaluation.definition_scorer import GLOSS_METRICS, GlossScorer
from lexsem.evaluation.definition_templates import Template, mine_candidates, select_candidates
from lexsem.evaluation.system_table import SystemTable
from lexsem.metrics.meaning import ROUND_TRIP_CANDIDATES, Judgment
from lexsem.records import Split
from lexsem.results import MIN_PAIRED_TEST_ROWS, Estimate, Figure, Resampled
from lexsem.splits.definitions import DefinitionSplits

_TIE_TOLERANCE = 1e-9
_SELECTION_SPLITS: tuple[Split, ...] = ("validation", "train")
_ITEM_METRIC_KEYS = ("rouge_l", "bertscore", "round_trip")


class System(NamedTuple):
    """A source of glosses.

    Attributes:
        name: The suffix of its keys in `metrics.json`, which is empty for the model.
        title: The header of its row.
        label: The suffix of its metrics' labels.
    """

    name: str
    title: str
    label: str


class SystemComparison(NamedTuple):
    """The result of `compare_systems`.

    Attributes:
        metrics: Each metric of each system, the model's first.
        columns: The model's scores by metric key, each [items].
        table: The table of systems by metrics.
        details: Additional values for `metrics.json`.
    """

    metrics: list[Figure]
    columns: dict[str, np.ndarray]
    table: SystemTable
    details: dict[str, float]


_MODEL = System("", "model", "")
_HEADWORD = System("headword", "headword", "the headword alone")
_TRIVIAL_SYSTEMS = (
    _HEADWORD,
    System("template", "template", "the best template"),
    System("constant", "constant", "the best constant"),
)
_CHANCE = System("chance", "chance", "chance level")


def compare_systems(
    glosses: Sequence[str],
    baselines: Mapping[System, Sequence[str]],
    splits: DefinitionSplits,
    split: Split,
    judge: Encoder | None,
) -> SystemComparison:
    """Scores the model, the trivial systems and `baselines` on every metric of `GLOSS_METRICS` that is defined.

    Args:
        glosses: The model's gloss for each item of `splits[split]`.
        baselines: The glosses of other systems.
        splits: The data. The template and the constant need a training or validation split other than `split`.
        split: The tested split, on which nothing is selected.
        judge: The sentence encoder, or None to omit its metrics.
    """
    scorer = GlossScorer(splits[split], judge)
    selection: dict[tuple[str, str], Template] = {}
    selection_split = next((name for name in _SELECTION_SPLITS if name != split and splits[name]), None)
    if selection_split:
        candidates = mine_candidates(splits["train"] or splits[selection_split])
        selection = select_candidates(candidates, splits[selection_split], judge)
    fixed_glosses = {_MODEL: glosses, _HEADWORD: scorer.headwords, **baselines}
    requests = {
        (key, system): fixed_glosses.get(system) or selection[key, system.name].fill_headwords(scorer.headwords)
        for system in (_MODEL, *_TRIVIAL_SYSTEMS, *baselines)
        for key in scorer.metric_keys
        if system in fixed_glosses or selection
    }
    statistics = scorer.extract_statistics(requests)
    estimates = {request: values.compute_estimate(scorer.headwords) for request, values in statistics.items()}

    candidate_count = min(ROUND_TRIP_CANDIDATES, len(set(scorer.references)))
    for key, chance in (("round_trip", 1 / candidate_count), ("sense_accuracy", scorer.senses.chance)):
        if key in scorer.metric_keys:
            estimates[key, _CHANCE] = Estimate(chance, chance, chance)
    metrics = [
        Figure(
            _build_key(key, system),
            ", ".join(filter(None, [GLOSS_METRICS[key].label.format(candidate_count=candidate_count), system.label])),
            estimate,
        )
        for (key, system), estimate in estimates.items()
    ]
    notes = _describe_selection(selection, selection_split)
    notes += [f"{system.title.capitalize()}: the {system.label}." for system in baselines]
    details: dict[str, float] = {}
    if judge is not None:
        details["sense_accuracy_items"] = item_count = int(np.count_nonzero(scorer.senses.weights))
        notes.append(
            f"Sense accuracy covers the {item_count:,} items whose headword has several senses among those tested."
            if item_count
            else "Sense accuracy is omitted, since no headword has several senses among the tested items."
        )
    columns = {key: statistics[key, _MODEL].rows[:, 0] for key in _ITEM_METRIC_KEYS if key in scorer.metric_keys}
    return SystemComparison(metrics, columns, _build_table(estimates, scorer.metric_keys, notes), details)


def _build_key(metric_key: str, system: System) -> str:
    return f"{metric_key}_{system.name}" if system.name else metric_key


def _build_table(
    estimates: Mapping[tuple[str, System], Estimate], metric_keys: Sequence[str], notes: Sequence[str]
) -> SystemTable:
    titles = {key: GLOSS_METRICS[key].title for key in metric_keys}
    rows: dict[System, dict[str, Any]] = {}
    for (key, system), estimate in estimates.items():
        row = rows.setdefault(system, {"system": system.title, **dict.fromkeys(titles.values())})
        row[titles[key]] = estimate.value
    return SystemTable(
        "The model and its baselines",
        list(rows.values()),
        number_formats={title: ".3f" if key in Judgment._fields else ".2f" for key, title in titles.items()},
        baseline_keys=frozenset(_build_key(key, system) for key, system in estimates if system != _MODEL),
        verdict=_write_verdict(estimates, metric_keys),
        notes=notes,
    )


def _write_verdict(estimates: Mapping[tuple[str, System], Estimate], metric_keys: Sequence[str]) -> str:
    """Returns sentences that compare the model with the best trivial system on each metric, by paired bootstrap."""
    losses, ties, uncertain_wins = [], [], []
    for key in metric_keys:
        scores = {system: estimates[key, system].value for system in _TRIVIAL_SYSTEMS if (key, system) in estimates}
        best_system, title = max(scores, key=scores.__getitem__), GLOSS_METRICS[key].title
        model, trivial = (cast(Resampled, estimates[key, system]) for system in (_MODEL, best_system))
        if abs(model.value - trivial.value) <= _TIE_TOLERANCE:
            ties.append(title)
        elif model.value < trivial.value:
            losses.append(title if key == "sense_accuracy" else f"{title} ({best_system.title})")
        elif (
            model.row_count < MIN_PAIRED_TEST_ROWS
            or np.nanpercentile(model.replicates - trivial.replicates, 2.5) <= _TIE_TOLERANCE
        ):
            uncertain_wins.append(title)
    sentences = [
        f"{start} {', '.join(titles)}."
        for start, titles in (
            ("A trivial system beats the model on", losses),
            ("A trivial system ties with the model on", ties),
            ("The model's lead over the trivial systems is not significant on", uncertain_wins),
        )
        if titles
    ]
    return " ".join(sentences) or "The model beats the trivial systems on every metric."


def _describe_selection(selection: Mapping[tuple[str, str], Template], selection_split: Split | None) -> list[str]:
    if not selection:
        return [
            "The only trivial system is the headword alone: selecting a template and a constant needs training or "
            "validation items other than the tested ones."
        ]
    titles = defaultdict(list)
    for (key, name), template in sorted(selection.items(), key=lambda entry: entry[0][1], reverse=True):
        if key != "sense_accuracy":
            titles[name, template].append(GLOSS_METRICS[key].title)
    return [
        "The trivial systems are the headword alone, and the template and constant that are best for each metric on "
        f"the {selection_split} split.",
        *(f'{name.capitalize()} for {", ".join(group)}: "{template}"' for (name, template), group in titles.items()),
    ]
