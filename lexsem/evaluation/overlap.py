"""The leak rule at test time: items that overlap a model's training data are counted and scored separately."""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from lexsem.records import Split
from lexsem.results import Estimate, Figure, Result
from lexsem.splits.base import Splits
from lexsem.splits.leaks import UNKNOWN_OVERLAP_NOTE


def score_with_leak_rule[Prediction, SplitsType: Splits[Any]](
    score: Callable[[Sequence[Prediction], SplitsType], Result],
    predictions: Sequence[Prediction],
    splits: SplitsType,
    split: Split,
    scores_overlap: bool,
) -> Result:
    """Scores the items that do not overlap `splits.training_digests`, and also all items if some do.

    Args:
        score: An evaluator's `score_predictions`.
        predictions: One for each item of `splits[split]`.
        splits: The data, with the digests of the model's training items.
        split: The tested split.
        scores_overlap: Whether the main metrics are those of all items. The metrics of the other set get the suffix
            `_with_overlap` or `_without_overlap`.

    Returns:
        The result, whose score is NaN if it must exclude the overlap and no other item is left.
    """
    full_result = score(predictions, splits)
    if split == "train":
        return full_result
    digests = splits.training_digests
    overlap_kinds = digests.find_overlap(map(splits.get_leak_keys, splits[split]))
    clean_indices = [index for index, kind in enumerate(overlap_kinds) if kind is None]
    overlap_count = len(overlap_kinds) - len(clean_indices)
    splits.ledger.note(UNKNOWN_OVERLAP_NOTE, not digests.is_complete)
    if not overlap_count:
        full_result.details |= {"overlap_items": 0} if digests.is_complete else {}
        return full_result

    count_in_ledger = splits.ledger.note if scores_overlap else splits.ledger.drop
    for kind, count in Counter(filter(None, overlap_kinds)).items():
        count_in_ledger(f"{split} items whose {kind} the model trained on", count)
    if clean_indices:
        clean_result = score([predictions[index] for index in clean_indices], splits.select_items(split, clean_indices))
    else:
        clean_result = Result([replace(full_result.figures[0], estimate=Estimate(math.nan, math.nan, math.nan))], [])
    if scores_overlap:
        for row, overlap_kind in zip(full_result.predictions, overlap_kinds, strict=True):
            row["overlap"] = overlap_kind
        result = _add_secondary_metrics(full_result, clean_result, "without")
    else:
        # A submission file must have every item.
        result = _add_secondary_metrics(replace(clean_result, files=full_result.files), full_result, "with")
    result.figures.insert(2, Figure.count("overlap_items", "Items that overlap the training data", overlap_count))
    return result


def _add_secondary_metrics(result: Result, secondary: Result, preposition: str) -> Result:
    score, suffix = secondary.figures[0], f"_{preposition}_overlap"
    result.figures.insert(1, Figure(score.key + suffix, f"{score.label}, {preposition} the overlap", score.estimate))
    result.details |= {key + suffix: value for key, value in secondary.get_metrics().items()}
    return result
