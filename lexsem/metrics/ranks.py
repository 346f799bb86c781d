"""The exact rank of a target among candidate vectors, by cosine to a prediction, in bounded memory."""

from typing import NamedTuple

import numpy as np
import torch
from torch.nn.functional import normalize

_COSINE_CHUNK_SIZE = 1 << 22
_MIN_CHUNK_ROWS = 256


class Ranks(NamedTuple):
    """Counts of candidates, each [predictions].

    Attributes:
        closer_counts: The number that are closer to the prediction than its target is.
        identical_counts: The number that are identical to the target, including the target.
    """

    closer_counts: np.ndarray
    identical_counts: np.ndarray


def find_distinct_rows(vectors: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Returns the distinct rows in order of first occurrence, and each row's index among them."""
    index_by_bytes: dict[bytes, int] = {}
    indices = np.array([index_by_bytes.setdefault(row.tobytes(), len(index_by_bytes)) for row in vectors])
    return vectors[np.unique(indices, return_index=True)[1]], indices


def rank_by_cosine(predictions: np.ndarray, candidates: np.ndarray, targets: np.ndarray | None = None) -> Ranks:
    """Ranks each prediction's target among the candidates.

    A candidate that differs from the target and ties with it counts as closer, so a zero vector gets the worst rank.

    Args:
        predictions: [predictions, dimension].
        candidates: [candidates, dimension].
        targets: [predictions], each target's index in `candidates`. None pairs the two arrays row by row.
    """
    # Duplicates are merged first, since rounding could otherwise rank one above another.
    distinct_candidates, indices = find_distinct_rows(candidates)
    duplicate_counts = np.bincount(indices)
    target_indices = torch.from_numpy(indices if targets is None else indices[targets])
    unit_vectors = normalize(torch.tensor(distinct_candidates, dtype=torch.float32), dim=1)
    weights = torch.tensor(duplicate_counts).float()
    chunk_size = max(_COSINE_CHUNK_SIZE // len(unit_vectors), _MIN_CHUNK_ROWS)
    prediction_chunks = torch.tensor(predictions, dtype=torch.float32).split(chunk_size)
    farther_counts = []
    for chunk, chunk_targets in zip(prediction_chunks, target_indices.split(chunk_size), strict=True):
        cosines = chunk @ unit_vectors.T
        farther_counts.append(cosines.lt_(cosines.gather(1, chunk_targets[:, None])) @ weights)
    identical_counts = duplicate_counts[target_indices.numpy()]
    return Ranks(len(candidates) - torch.cat(farther_counts).long().numpy() - identical_counts, identical_counts)
