"""Scores of semantic change: how much a word's usages differ between two groups, such as periods."""

import numpy as np
from scipy.spatial.distance import jensenshannon

from lexsem.metrics.cosines import compute_cosine, l2_normalize

CHANGE_SCORES = {"apd": "average pairwise distance", "prt": "prototype distance", "jsd": "Jensen-Shannon divergence"}


def compute_change_scores(
    first: np.ndarray, second: np.ndarray, sense_counts: tuple[np.ndarray, np.ndarray]
) -> dict[str, float]:
    """Returns each of `CHANGE_SCORES`. Distances are cosine distances, and the divergence is in bits.

    Args:
        first: The first group's vectors, [usages, dimension].
        second: The second group's vectors.
        sense_counts: For each group, [senses]: its number of usages of each sense.
    """
    return {
        "apd": float(1 - l2_normalize(first).mean(axis=0) @ l2_normalize(second).mean(axis=0)),
        "prt": float(1 - compute_cosine(first.mean(axis=0), second.mean(axis=0))),
        "jsd": float(np.nan_to_num(jensenshannon(*sense_counts, base=2)) ** 2),
    }
