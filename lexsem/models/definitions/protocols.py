"""The capabilities that evaluators use in addition to generating glosses."""

from collections.abc import Sequence
from typing import Protocol, runtime_checkable

import numpy as np

from lexsem.models.protocols import VectorDefinitionGenerator
from lexsem.records import Usage


@runtime_checkable
class SurprisalModel(Protocol):
    """Gives the likelihoods of glosses, from which perplexities are computed."""

    def compute_surprisal(self, usages: Sequence[Usage], glosses: Sequence[str]) -> tuple[np.ndarray, np.ndarray]:
        """Returns each gloss's negative log-likelihood in nats given its usage, and its token count."""


@runtime_checkable
class InputEmbedder(Protocol):
    """Embeds input texts, for the baselines that copy the gloss of the nearest training item."""

    def embed_inputs(self, texts: Sequence[str]) -> np.ndarray:
        """Returns [texts, dimension]. Rows are compared by cosine."""


@runtime_checkable
class VectorSurprisalModel(VectorDefinitionGenerator, Protocol):
    """A `VectorDefinitionGenerator` that also gives the likelihoods of glosses."""

    def compute_surprisal(self, vectors: np.ndarray, glosses: Sequence[str]) -> tuple[np.ndarray, np.ndarray]:
        """Returns each gloss's negative log-likelihood in nats given its row of `vectors`, and its token count."""
