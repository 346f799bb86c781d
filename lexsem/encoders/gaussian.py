"""Random vectors, as a control for trained ones."""

import zlib
from collections.abc import Sequence

import numpy as np

from lexsem.encoders.base import BaseEncoder
from lexsem.encoders.scope import Scope, ScopeKind
from lexsem.records import Usage

DIMENSION = 300


def sample_gaussian_vector(word: str, seed: int) -> np.ndarray:
    """Returns a standard Gaussian float32 vector [DIMENSION] that depends only on `word` and `seed`."""
    rng = np.random.default_rng([seed, zlib.crc32(word.encode())])
    return rng.standard_normal(DIMENSION, dtype=np.float32)


class GaussianEncoder(BaseEncoder):
    """A fixed standard Gaussian vector for each lower-case word, and their mean for a phrase or a wider scope."""

    name, depth, dimension = "random", 0, DIMENSION

    def __init__(self, scope: ScopeKind = "target", window: int = 3) -> None:
        super().__init__()
        self.scope = Scope(scope, window)

    def _embed(self, usages: Sequence[Usage], layers: list[int]) -> np.ndarray:
        means = self.scope.compute_mean_vectors(
            usages, lambda words: np.array([sample_gaussian_vector(word.lower(), 0) for word in words])
        )
        return means.reshape(len(usages), 1, -1).repeat(len(layers), axis=1)
