"""Partitionability: how clearly annotators distinguish a word's senses (McCarthy, Apidianaki and Erk 2016)."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import combinations

import numpy as np

from lexsem.metrics.correlations import compute_spearman
from lexsem.records import UsagePair

_MIN_COMMON_PAIRS = 5  # that two annotators must both have rated to be compared


def compute_partitionability(pairs: Sequence[UsagePair]) -> dict[str, tuple[float, float]]:
    """Returns Uiaa and Umid for each word whose pairs have individual annotators' ratings.

    Uiaa is the mean Spearman correlation between two annotators, or NaN if none is defined. Umid is the fraction of
    ratings that are neither the minimum nor the maximum of all ratings in `pairs`.
    """
    ratings_by_word: dict[str, list[dict[str, float]]] = defaultdict(list)
    for pair in pairs:
        if pair.ratings:
            ratings_by_word[pair.word].append(dict(pair.ratings))
    scale = {rating for pair in pairs for _, rating in pair.ratings}
    partitionability = {}
    for word, rows in ratings_by_word.items():
        ratings_by_annotators = defaultdict(list)
        for row in rows:
            for first, second in combinations(sorted(row), 2):
                ratings_by_annotators[first, second].append((row[first], row[second]))
        correlations = [
            compute_spearman(*np.array(ratings).T)
            for ratings in ratings_by_annotators.values()
            if len(ratings) >= _MIN_COMMON_PAIRS
        ]
        valid_correlations = [value for value in correlations if not np.isnan(value)]
        uiaa = float(np.mean(valid_correlations)) if valid_correlations else np.nan
        is_midrange = [min(scale) < rating < max(scale) for row in rows for rating in row.values()]
        partitionability[word] = uiaa, float(np.mean(is_midrange))
    return partitionability
