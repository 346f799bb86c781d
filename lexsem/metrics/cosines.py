"""Cosine similarity along the last axis. A result is NaN where a vector is zero or has a NaN."""

import numpy as np


def l2_normalize(vectors: np.ndarray) -> np.ndarray:
    """Returns `vectors`, [..., dimension], scaled to unit length."""
    with np.errstate(invalid="ignore"):
        return vectors / np.sqrt(np.vecdot(vectors, vectors))[..., None]


def compute_cosine(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """Returns [...], the cosines of two arrays [..., dimension] that broadcast against each other."""
    with np.errstate(invalid="ignore"):
        return np.vecdot(first, second) / np.sqrt(np.vecdot(first, first) * np.vecdot(second, second))
