"""Tests a model's drafts: whether several citations beat one, and whether the most confident third beats the rest."""

import random
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import batched

import numpy as np
from sacrebleu.metrics import CHRF

from lexsem.bounds import PositiveInt
from lexsem.checkpoints.digests import TrainingDigests
from lexsem.checkpoints.trained_model import TrainedModel
from lexsem.encoders.transformer.encoder import Encoder
from lexsem.errors import InputError
from lexsem.metrics.bootstrap import bootstrap_mean, bootstrap_sums
from lexsem.metrics.meaning import SenseInventory, judge_glosses
from lexsem.metrics.significance import SeedResults, adjust_holm, compare_settings
from lexsem.models.protocols import Candidate, CandidateGenerator
from lexsem.records import DefinedUsage, Split
from lexsem.results import Estimate, Figure, Resampled, Result, Table
from lexsem.splits.definitions import DefinitionSplits
from lexsem.splits.leaks import UNKNOWN_OVERLAP_NOTE

_METRIC_LABELS = {"chrf": "Sentence chrF", "bertscore": "BERTScore", "round_trip": "Round trip"}
_MIN_SENSES = 3
_EMPTY_CANDIDATE = Candidate("", 0.0)


def evaluate_drafts(
    model: CandidateGenerator,
    splits: DefinitionSplits,
    split: Split = "test",
    citation_count: PositiveInt = 3,
    max_senses: PositiveInt | None = None,
    judge: str | None = None,
) -> Result:
    """Scores the best draft of each sense from all of its citations, and from each citation alone.

    Args:
        model: The definition model.
        splits: The dictionary, with an item for each citation of a sense.
        split: The split to test on.
        citation_count: The number of citations that are pooled. With 1, only the confidence is tested.
        max_senses: The size of a random sample of the senses. None tests all.
        judge: The sentence encoder of BERTScore and the round trip. None skips both.

    Returns:
        A result whose score is the mean sentence chrF of the pooled drafts. Each difference has a p-value in `details`,
        under its key with the suffix `_p`.
    """
    if not isinstance(model, CandidateGenerator):
        raise InputError(f"Drafts need a model that defines words, but the checkpoint has a {type(model).__name__}.")
    encoder = Encoder(judge, cache=False) if judge else None
    digests = model.training_digests if isinstance(model, TrainedModel) else TrainingDigests.create_unknown()
    senses = _select_senses(splits, split, citation_count, max_senses, digests)
    references, headwords = [sense[0].gloss for sense in senses], [sense[0].headword for sense in senses]
    # One call, so that each usage is decoded once. A sense's groups are all its citations, and then each alone.
    groups = [[item.usage for item in items] for sense in senses for items in (sense, *batched(sense, 1, strict=True))]
    candidate_lists = model.generate_candidates(groups, 1)
    splits.ledger.note("groups of citations without a draft, scored as an empty gloss", candidate_lists.count([]))
    drafts = [next(iter(candidates), _EMPTY_CANDIDATE) for candidates in candidate_lists]
    stride = citation_count + 1
    systems = [[draft.gloss for draft in drafts[offset::stride]] for offset in range(stride)]
    confidences = [draft.confidence for draft in drafts[::stride]]
    scores = _score_systems(systems, references, headwords, encoder)

    result = _compare_scores(scores, confidences, headwords)
    result.details[f"{split}_senses"] = len(senses)
    result.predictions = [
        {
            "id": sense[0].id,
            "word": headwords[index],
            "examples": [item.usage.to_marked_text() for item in sense],
            "gloss": references[index],
            "prediction": systems[0][index],
            "confidence": confidences[index],
            "single_predictions": [glosses[index] for glosses in systems[1:]],
            **{name: float(values[0, index]) for name, values in scores.items()},
        }
        for index, sense in enumerate(senses)
    ]
    result.tables.append(Table.sample(result.predictions, ("word", "gloss", "prediction", "confidence")))
    return result


def _select_senses(
    splits: DefinitionSplits, split: Split, citation_count: int, max_senses: int | None, digests: TrainingDigests
) -> list[list[DefinedUsage]]:
    """Returns `citation_count` items of each sense that has that many and does not overlap `digests`."""
    ledger, items_by_sense = splits.ledger, defaultdict(list)
    for item in splits[split]:
        items_by_sense[item.headword, item.gloss].append(item)
    senses = [items[:citation_count] for items in items_by_sense.values() if len(items) >= citation_count]
    ledger.drop(f"{split} senses with fewer than {citation_count} citations", len(items_by_sense) - len(senses))
    if split != "train":
        ledger.note(UNKNOWN_OVERLAP_NOTE, not digests.is_complete)
        overlap_kinds = digests.find_overlap(splits.get_leak_keys(sense[0]) for sense in senses)
        for kind, count in Counter(filter(None, overlap_kinds)).items():
            ledger.drop(f"{split} senses whose {kind} the model trained on", count)
        senses = [sense for sense, kind in zip(senses, overlap_kinds, strict=True) if kind is None]
    if max_senses and len(senses) > max_senses:
        ledger.drop("senses beyond study.max_senses", len(senses) - max_senses)
        senses = random.Random(0).sample(senses, max_senses)
    if len(senses) < _MIN_SENSES:
        raise InputError(
            f"Drafts need at least {_MIN_SENSES} {split} senses with datamodule.examples_per_sense={citation_count} "
            f"citations, and {len(senses)} are left. {ledger.format_summary()}"
        )
    return senses


def _score_systems(
    systems: Sequence[Sequence[str]], references: Sequence[str], headwords: Sequence[str], encoder: Encoder | None
) -> dict[str, np.ndarray]:
    """Returns, by metric name, the scores [systems, senses]."""
    chrf = CHRF()
    chrf_scores = [
        [chrf.sentence_score(gloss, [reference]).score for gloss, reference in zip(glosses, references, strict=True)]
        for glosses in systems
    ]
    scores = {"chrf": np.array(chrf_scores)}
    if encoder:
        judgments = judge_glosses(encoder, dict(enumerate(systems)), references, SenseInventory(headwords, references))
        scores["bertscore"] = np.array([judgment.bertscore for judgment in judgments.values()])
        scores["round_trip"] = np.array([judgment.round_trip for judgment in judgments.values()], dtype=float)
    return scores


def _compare_scores(scores: Mapping[str, np.ndarray], confidences: Sequence[float], headwords: Sequence[str]) -> Result:
    """Returns the means, the differences and their tests. Row 0 of each score array is that of the pooled drafts."""
    is_confident = np.zeros(len(confidences), dtype=bool)
    is_confident[np.argsort(np.negative(confidences), kind="stable")[: len(confidences) // 3]] = True
    metrics, differences = [], []
    for name, values in scores.items():
        label, pooled_scores, single_scores = _METRIC_LABELS[name], values[0], values[1:].mean(axis=0)
        metrics.append(Figure(name, f"{label}, all citations", bootstrap_mean(pooled_scores, headwords)))
        if len(values) > 2:
            metrics.append(Figure(f"{name}_single", f"{label}, one citation", bootstrap_mean(single_scores, headwords)))
            gain = bootstrap_mean((pooled_scores - values[1:]).mean(axis=0), headwords)
            differences.append(Figure(f"{name}_pooling_gain", f"{label}, all citations minus one", gain))
        for key, subset_label, mask in (
            ("confident", "confident third", is_confident),
            ("rest", "rest", ~is_confident),
        ):
            mean = bootstrap_mean(pooled_scores[mask], np.array(headwords)[mask].tolist())
            metrics.append(Figure(f"{name}_{key}", f"{label}, {subset_label}", mean))
        columns = [pooled_scores * is_confident, is_confident, pooled_scores * ~is_confident, ~is_confident]
        gain = bootstrap_sums(_subtract_means, np.column_stack(columns), headwords)
        differences.append(Figure(f"{name}_confidence_gain", f"{label}, confident third minus rest", gain))
    p_values = [_compute_p_value(difference.estimate) for difference in differences]
    rows = [
        {"difference": metric.label, "value": metric.estimate.value, "p": p_value, "p (Holm)": adjusted_p}
        for metric, p_value, adjusted_p in zip(differences, p_values, adjust_holm(p_values).tolist(), strict=True)
    ]
    details = {f"{metric.key}_p": p_value for metric, p_value in zip(differences, p_values, strict=True)}
    return Result(metrics + differences, [], details, tables=[Table("Two-sided bootstrap tests, by headword", rows)])


def _subtract_means(sums: np.ndarray) -> float:
    """Returns the difference of two means from each one's sum and count, or NaN if a count is 0."""
    first_sum, first_count, second_sum, second_count = sums
    return first_sum / first_count - second_sum / second_count if first_count and second_count else np.nan


def _compute_p_value(difference: Estimate) -> float:
    """Returns the two-sided bootstrap p-value of the hypothesis that `difference` is 0."""
    assert isinstance(difference, Resampled)
    observed = SeedResults(np.array([difference.value]), difference.replicates[None])
    test = compare_settings(SeedResults(np.zeros(1), np.zeros_like(observed.replicates)), observed)
    return test.p if test else 1.0
