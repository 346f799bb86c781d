"""The base class of all encoders."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from copy import copy
from types import MappingProxyType
from typing import Literal, Self

import numpy as np

from lexsem.encoders.scope import Scope, ScopeKind
from lexsem.errors import InputError
from lexsem.records import Usage
from lexsem.runtime.batching import iterate_chunks

type Layers = int | Sequence[int] | Literal["all"]

_VALUES_PER_CHUNK = 1 << 25
_MAX_USAGES_PER_CHUNK = 16384


class BaseEncoder(ABC):
    """A source of vectors for usages. A subclass sets `name`, `depth` and `dimension`, and implements `_embed`.

    Attributes:
        name: The model or file, as messages and results show it.
        depth: The index of the last layer. Layer 0 is the embedding output, and negative indices count from the end.
        dimension: The width of a vector.
        scope: The part of a usage's text that its vector represents.
        identity: A checksum of the files that the vectors come from, or an empty string.
        skipped_rows: The number of unusable rows in those files, by reason.
        reads_context: Whether the words around a target affect its vector.
        reads_pairs: Whether two texts in one input can affect each other's vectors.
        missing: The number of usages without a vector, by target word. Their vectors are NaN, never zeros.
    """

    name: str
    depth: int
    dimension: int
    scope = Scope()
    identity = ""
    skipped_rows: Mapping[str, int] = MappingProxyType({})
    reads_context = False
    reads_pairs = False

    def __init__(self) -> None:
        self.missing: Counter[str] = Counter()

    def embed(self, usages: Iterable[Usage], layers: Layers = -1, average: bool = False) -> np.ndarray:
        """Returns the vector of each usage in each of `layers`.

        Args:
            usages: The words in context.
            layers: A layer index, a sequence of indices, or `"all"`.
            average: Whether to return the mean over `layers`.

        Returns:
            A float32 array [usages, layers, dimension], or [usages, dimension] with `average`.
        """
        usages, layer_count = list(usages), len(self.resolve_layers(layers))
        vectors = np.empty((len(usages), *(() if average else (layer_count,)), self.dimension), np.float32)
        # Usages of the same text share a forward pass only if they are in the same chunk.
        order = sorted(range(len(usages)), key=lambda index: (len(usages[index].text), usages[index].text))
        offset = 0
        for chunk in self.stream((usages[index] for index in order), layers, average):
            vectors[order[offset : offset + len(chunk)]] = chunk
            offset += len(chunk)
        return vectors

    def stream(self, usages: Iterable[Usage], layers: Layers = -1, average: bool = False) -> Iterator[np.ndarray]:
        """Yields the result of `embed` in consecutive chunks, for a corpus whose vectors do not fit in memory."""
        layer_indices = self.resolve_layers(layers)
        for chunk in iterate_chunks(usages, self.get_chunk_size(len(layer_indices))):
            vectors = self._embed(chunk, layer_indices)
            self.count_missing(chunk, vectors)
            yield vectors.mean(axis=1) if average else vectors

    def count_missing(self, usages: Sequence[Usage], values: np.ndarray) -> None:
        """Adds to `missing` each usage whose row of `values`, [usages] or [usages, layers, dimension], has NaN."""
        is_missing = np.isnan(values if values.ndim == 1 else values[:, :, 0].sum(axis=1))
        self.missing.update(usages[index].word for index in np.flatnonzero(is_missing).tolist())

    def embed_pairs(
        self, pairs: Sequence[tuple[Usage, Usage]], layers: Layers = -1, together: bool = False
    ) -> np.ndarray:
        """Returns the vectors of both usages of each pair, as [pairs, 2, layers, dimension].

        With `together`, an encoder that has `reads_pairs` encodes the two texts as one input.
        """
        vectors = self.embed([usage for pair in pairs for usage in pair], layers)
        return vectors.reshape(len(pairs), 2, *vectors.shape[1:])

    def fit(self, usages: Iterable[Usage]) -> None:  # noqa: B027
        """Estimates the encoder's corpus statistics from unlabelled usages. Most encoders have none."""

    def with_scope(self, kind: ScopeKind, window: int = 3) -> Self:
        """Returns a copy with `Scope(kind, window)`. An encoder that ignores its scope returns the same vectors."""
        clone = copy(self)
        clone.scope, clone.missing = Scope(kind, window), Counter()
        return clone

    def get_vocabulary(self) -> Sequence[str]:
        """Returns the encoder's words, most frequent first, or an empty sequence if it has no word list."""
        return ()

    def has_vector(self, word: str) -> bool:
        """Returns whether a word or phrase has a vector as a whole, as opposed to vectors for its parts."""
        return True

    def resolve_layers(self, layers: Layers) -> list[int]:
        """Returns `layers` as non-negative indices, and raises an `InputError` for one that is out of range."""
        if layers == "all":
            return list(range(self.depth + 1))
        indices = np.atleast_1d(layers)
        if indices.dtype.kind != "i" or not all(-self.depth - 1 <= index <= self.depth for index in indices):
            raise InputError(f"{self.name} has the layers 0 to {self.depth}, so {layers!r} is not a valid selection.")
        return (indices % (self.depth + 1)).tolist()

    def resolve_layer(self, layer: int) -> int:
        """Returns `layer` as a non-negative index, and raises an `InputError` unless it is a single valid layer."""
        if not isinstance(layer, int):
            raise InputError(f"Expected one layer, such as {self.depth}, but got {layer!r}.")
        return self.resolve_layers(layer)[0]

    def get_chunk_size(self, layer_count: int) -> int:
        """Returns the number of usages whose vectors in `layer_count` layers take about 128 MB."""
        return min(max(_VALUES_PER_CHUNK // (layer_count * self.dimension), 2), _MAX_USAGES_PER_CHUNK)

    @abstractmethod
    def _embed(self, usages: Sequence[Usage], layers: list[int]) -> np.ndarray:
        """Returns [usages, layers, dimension] for one chunk of usages and non-negative layer indices."""
