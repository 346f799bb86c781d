"""Compares models' margins with the correctness and response time of human answers (Mickus 2022, 5.4.2 to 5.4.4)."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Literal

import numpy as np
from scipy.stats import mannwhitneyu

from lexsem.bounds import Seed
from lexsem.corpora.resources import StudyData
from lexsem.encoders.base import BaseEncoder
from lexsem.errors import InputError, validate_choice
from lexsem.metrics.bootstrap import bootstrap, bootstrap_mean
from lexsem.metrics.classification import compute_matthews_correlation
from lexsem.metrics.correlations import compute_spearman
from lexsem.metrics.dominance import compute_dominance
from lexsem.metrics.effects import compute_common_language_effect
from lexsem.records import BLANK, Answer, Text, require_record_type
from lexsem.results import Figure, Result, Table
from lexsem.splits.text import TextSplitConfig, TextSplits
from lexsem.studies.preference.scorers import Scorer, ScorerConfig, compute_margins
from lexsem.studies.preference.success import format_metric_key, get_pair_keys, score_margins

type LengthUnit = Literal["none", "sentences", "words", "characters"]

_LENGTH_FUNCTIONS: dict[LengthUnit, Callable[[Sequence[str]], int]] = {
    "none": lambda contexts: 1,
    "sentences": len,
    "words": lambda contexts: sum(len(context.split()) for context in contexts),
    "characters": lambda contexts: sum(map(len, contexts)),
}
_MIN_TIMED_ANSWERS = 4
_MIN_REGRESSION_ITEMS = 20


def compare_with_human_answers(
    encoder: BaseEncoder,
    data: StudyData,
    panel: ScorerConfig,
    text: str = "gutenberg",
    length: LengthUnit = "words",
    seed: Seed = 0,
) -> Result:
    """Scores the items that humans answered, and correlates each model's margins with their answers.

    Args:
        encoder: The model of the primary metric and of the dominance analysis.
        data: The answers.
        panel: The other models.
        text: The corpus that the n-gram and word2vec baselines train on, without the sentences of the answers.
        length: The unit of context length by which response times are divided.
        seed: Seeds the baselines.

    Returns:
        The metrics over the answers that `remove_time_outliers` keeps. The encoder's success rate is first.
    """
    require_record_type(data.records, Answer)
    validate_choice("study.length", length, LengthUnit)
    if text == "gutenberg" and data.language not in (None, "en"):
        raise InputError(f"The baselines need text in {data.language}: add study.text=FILE, or study.text=europarl.")
    timed_answers = [answer for answer in data.records if answer.rating is None]
    rated_answers = [answer for answer in data.records if answer.rating is not None]
    if len(timed_answers) < _MIN_TIMED_ANSWERS:
        raise InputError(
            f"This needs at least {_MIN_TIMED_ANSWERS} rows with correct and time, and there are {len(timed_answers)}."
        )
    answers = remove_time_outliers(timed_answers)
    outlier_count = len(timed_answers) - len(answers)
    data.ledger.drop("answers whose log time is over a standard deviation from the mean", outlier_count)
    scorers, _ = panel.build_scorers(encoder, _split_baseline_text(data, text, seed))
    margins_by_model = {name: _sum_margins(scorer, answers) for name, scorer in scorers.items()}

    choices, is_correct = [answer.choice for answer in answers], np.array([answer.correct for answer in answers])
    result = score_margins(margins_by_model, choices)
    for row, answer in zip(result.predictions, answers, strict=True):
        row |= {"correct": answer.correct, "time": answer.seconds}
    human_success = bootstrap_mean(is_correct, get_pair_keys(choices))
    result.figures.append(Figure("success_people", "Success rate, humans", human_success))
    weighted_answers = weight_by_time(is_correct, compute_log_times(answers, length))
    for name, margins in margins_by_model.items():
        key = format_metric_key(name)
        mcc = bootstrap(compute_matthews_correlation, margins > 0, is_correct)
        spearman = bootstrap(compute_spearman, margins, weighted_answers)
        result.figures.append(Figure(f"mcc_{key}", f"MCC with humans, {name}", mcc))
        result.figures.append(Figure(f"spearman_{key}", f"Time-weighted Spearman, {name}", spearman))
    if 0 < is_correct.sum() < len(is_correct):
        _add_time_effects(result, answers, is_correct)

    encoder_name = next(iter(scorers))
    if rated_answers:
        items, outcomes = _average_ratings(rated_answers)
        encoder_margins = _sum_margins(scorers[encoder_name], items)
    else:
        items, outcomes, encoder_margins = answers, weighted_answers, margins_by_model[encoder_name]
    pair_sums = _sum_answers_by_pair(items, answers, length, leave_one_out=not rated_answers)
    _add_dominance_analysis(result, data, items, outcomes, encoder_margins, pair_sums)
    return result


def remove_time_outliers(answers: Sequence[Answer]) -> list[Answer]:
    """Returns the answers whose log response time is within one standard deviation of the mean."""
    log_times = compute_log_times(answers, "none")
    valid_mask = np.abs(log_times - log_times.mean()) <= log_times.std() + 1e-9
    return [answer for answer, is_valid in zip(answers, valid_mask, strict=True) if is_valid]


def compute_log_times(answers: Sequence[Answer], length: LengthUnit) -> np.ndarray:
    """Returns log(seconds / context length) for each answer, with the length measured in the unit `length`."""
    measure_length = _LENGTH_FUNCTIONS[length]
    return np.log([(answer.seconds or np.nan) / measure_length(answer.choice.contexts) for answer in answers])


def weight_by_time(is_correct: np.ndarray, log_times: np.ndarray) -> np.ndarray:
    """Returns Eq. 5.9, which is highest for fast correct answers and lowest for fast incorrect ones."""
    return (log_times.max() - log_times) * np.where(is_correct, 1, -1)


def _split_baseline_text(data: StudyData, source: str, seed: int) -> TextSplits:
    """Returns the splits of the corpus `source`, without the sentences that the answers use as contexts."""
    choices = (answer.choice for answer in data.records)
    excluded_sentences = {
        context.replace(BLANK, choice.target).lower() for choice in choices for context in choice.contexts
    }
    texts = [
        Text(text.name, (sentence for sentence in text.sentences if sentence.lower() not in excluded_sentences))
        for text in data.read_text(source)
    ]
    return TextSplitConfig(seed=seed).split_records(texts, language=data.language)


def _sum_margins(scorer: Scorer, answers: Sequence[Answer]) -> np.ndarray:
    return np.array([sum(margins) for margins in compute_margins(scorer, [answer.choice for answer in answers])])


def _add_time_effects(result: Result, answers: Sequence[Answer], is_correct: np.ndarray) -> None:
    """Adds a Mann-Whitney comparison of the times of correct and incorrect answers, for each unit of length."""
    for unit in _LENGTH_FUNCTIONS:
        log_times, label_suffix = compute_log_times(answers, unit), "" if unit == "none" else f" per {unit[:-1]}"
        effect = bootstrap(compute_common_language_effect, log_times, is_correct)
        label = f"Probability that a correct answer takes longer{label_suffix}"
        result.figures.append(Figure(f"effect_{unit}", label, effect))
        result.details[f"effect_{unit}_p"] = float(mannwhitneyu(log_times[is_correct], log_times[~is_correct]).pvalue)


def _average_ratings(rated_answers: Sequence[Answer]) -> tuple[list[Answer], np.ndarray]:
    """Returns the distinct rated items, and the mean rating of each."""
    ratings_by_item = defaultdict(list)
    for answer in rated_answers:
        ratings_by_item[replace(answer, rating=None)].append(answer.rating)
    return list(ratings_by_item), np.array([np.array(ratings).mean() for ratings in ratings_by_item.values()])


def _sum_answers_by_pair(
    items: Sequence[Answer], timed_answers: Sequence[Answer], length: LengthUnit, leave_one_out: bool
) -> np.ndarray:
    """Returns [items, 3]: the count, summed correctness and summed log time of the answers to each item's pair.

    With `leave_one_out`, `items` are `timed_answers`, and each is excluded from its sums so as not to predict itself.
    """
    is_correct = np.array([answer.correct for answer in timed_answers])
    values = np.column_stack([np.ones(len(timed_answers)), is_correct, compute_log_times(timed_answers, length)])
    sums_by_pair: dict[str, np.ndarray] = defaultdict(lambda: np.zeros(3))
    for pair_key, row in zip(get_pair_keys([answer.choice for answer in timed_answers]), values, strict=True):
        sums_by_pair[pair_key] += row
    sums = np.array([sums_by_pair[pair_key] for pair_key in get_pair_keys([item.choice for item in items])])
    return sums - values if leave_one_out else sums


def _add_dominance_analysis(
    result: Result,
    data: StudyData,
    items: Sequence[Answer],
    outcomes: np.ndarray,
    margins: np.ndarray,
    pair_sums: np.ndarray,
) -> None:
    """Regresses `outcomes` on the margins and on the items' properties, and adds each predictor's fraction of R²."""
    valid_mask = pair_sums[:, 0] > 0
    data.ledger.note(
        "items outside the dominance analysis, as their pair has no other timed answer", int((~valid_mask).sum())
    )
    if valid_mask.sum() < _MIN_REGRESSION_ITEMS or not np.ptp(outcomes[valid_mask]):
        data.ledger.note(f"dominance analysis omitted: it needs {_MIN_REGRESSION_ITEMS} items whose outcomes vary")
        return
    pair_means = pair_sums[:, 1:] / np.maximum(pair_sums[:, :1], 1)
    predictors = {"model": margins, "success": pair_means[:, 0], "time": pair_means[:, 1]}
    words = [word for item in items for word in (item.choice.target, item.choice.distractor)]
    if (frequencies := data.get_frequencies(words)) is not None:
        predictors["frequency"] = frequencies.reshape(-1, 2)
    if len(sources := {item.source for item in items}) > 1:
        predictors["source"] = np.array([[item.source == source for source in sources] for item in items], float)
    valid_predictors = {name: values[valid_mask] for name, values in predictors.items()}
    r2_by_predictor = compute_dominance(valid_predictors, outcomes[valid_mask])
    total_r2 = result.details["dominance_r2"] = sum(r2_by_predictor.values())
    result.details |= {f"dominance_{name}": r2 / total_r2 for name, r2 in r2_by_predictor.items()}
    rows = [{"predictor": name, "r²": r2, "fraction of r²": r2 / total_r2} for name, r2 in r2_by_predictor.items()]
    result.tables.append(Table("Dominance analysis", rows))
