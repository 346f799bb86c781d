"""Retrieval metrics of the target word's rank among all words."""

from collections.abc import Sequence

import numpy as np

from lexsem.metrics.bootstrap import bootstrap, bootstrap_mean
from lexsem.results import Figure


def build_rank_metrics(
    ranks: np.ndarray, headwords: Sequence[str], key_suffix: str = "", label_suffix: str = ""
) -> list[Figure]:
    """Returns the accuracies at 10, 1 and 100, and the median rank, in that order.

    Args:
        ranks: [items], counted from 1.
        headwords: Each item's group, which the accuracies' intervals resample.
        key_suffix: Is appended to each metric's key.
        label_suffix: Is appended to each metric's label.
    """
    accuracies = [
        Figure(f"accuracy_at_{k}{key_suffix}", f"Accuracy at {k}{label_suffix}", bootstrap_mean(ranks <= k, headwords))
        for k in (10, 1, 100)
    ]
    return [*accuracies, Figure(f"median_rank{key_suffix}", f"Median rank{label_suffix}", bootstrap(np.median, ranks))]
