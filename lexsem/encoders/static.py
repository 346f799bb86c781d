"""Static word vectors, and sentence vectors from their mean or their SIF-weighted mean."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import numpy as np

from lexsem.bounds import PositiveFloat, PositiveInt
from lexsem.corpora.lines import parse_score, read_lines
from lexsem.corpora.wordforms import WORD, normalize_word
from lexsem.encoders.base import BaseEncoder
from lexsem.encoders.scope import Scope, ScopeKind
from lexsem.encoders.word_vectors import WordVectors
from lexsem.errors import InputError
from lexsem.records import Usage
from lexsem.runtime.batching import iterate_chunks


class StaticEncoder(BaseEncoder):
    """An encoder with one vector for each word, whatever its context. Its only layer is 0.

    A phrase is looked up as a whole (`ice_cream` or `ice cream`). If absent, it is the mean of its words, provided
    that each has a vector.

    Args:
        name: A file in a format that `WordVectors.open` reads, `word2vec-sample`, or loaded vectors.
        scope: For a scope wider than `target`, the result is the mean over its words that have a vector.
        window: The number of words on each side of the target, for the window scopes.
    """

    def __init__(self, name: str | Path | WordVectors, scope: ScopeKind = "target", window: PositiveInt = 3) -> None:
        super().__init__()
        self.vectors = name if isinstance(name, WordVectors) else WordVectors.open(name)
        self.name = "static vectors" if isinstance(name, WordVectors) else Path(name).name
        self.depth, self.dimension, self.identity = 0, self.vectors.matrix.shape[1], self.vectors.checksum
        self.scope, self.skipped_rows = Scope(scope, window), self.vectors.skipped_rows

    def get_vocabulary(self) -> Sequence[str]:
        return self.vectors.words

    def has_vector(self, word: str) -> bool:
        if len(word.split()) > 1:
            return self.vectors.find_phrase(word) is not None
        return self.vectors.get(word) is not None

    def _embed(self, usages: Sequence[Usage], layers: list[int]) -> np.ndarray:
        vectors = np.stack([self._embed_usage(usage.to_nfc()) for usage in usages])
        return vectors[:, None].repeat(len(layers), axis=1)

    def _embed_usage(self, usage: Usage) -> np.ndarray:
        words = self._list_words(usage)
        vectors = [self._get_weight(word) * vector for word in words if (vector := self.vectors.get(word)) is not None]
        # A phrase needs all of its words, whereas a context is represented by any subset of them.
        if not vectors or (self.scope.kind == "target" and len(vectors) < len(words)):
            return np.full(self.dimension, np.nan, np.float32)
        return np.array(vectors, np.float32).mean(axis=0)

    def _list_words(self, usage: Usage) -> list[str]:
        phrase = self.vectors.find_phrase(usage.word)
        if phrase is None and not WORD.search(usage.word):
            phrase = "_".join(usage.word.split())
        return self.scope.list_words(usage, [phrase] if phrase else None)

    def _get_weight(self, word: str) -> float:
        return 1.0


class SifEncoder(StaticEncoder):
    """Smooth inverse frequency sentence vectors (Arora, Liang and Ma 2017).

    Each word has the weight `smoothing / (smoothing + p(word))`, and the first principal direction is removed from
    the weighted mean. `fit` estimates that direction, and must be called before `embed`.

    Args:
        name: A vector file, as for `StaticEncoder`, which also describes `scope` and `window`.
        frequencies: A file with a word and its count on each line. Without it, the counts follow from Zipf's law and
            the order of the vectors.
        smoothing: The probability at which a word's weight is 0.5.
    """

    def __init__(
        self,
        name: str | Path,
        scope: ScopeKind = "sentence",
        window: PositiveInt = 3,
        frequencies: str | Path | None = None,
        smoothing: PositiveFloat = 1e-3,
    ) -> None:
        super().__init__(name, scope, window)
        zipf_counts = ((word, 1 / rank) for rank, word in enumerate(self.vectors.words, start=1))
        self.counts: dict[str, float] = defaultdict(float)
        for word, count in _read_counts(Path(frequencies).expanduser()) if frequencies else zipf_counts:
            self.counts[normalize_word(word)] += count
        if sum(self.counts.values()) <= 0:
            raise InputError(f"{frequencies} has no word with a count.")
        self.scaled_smoothing = smoothing * sum(self.counts.values())
        self.direction: np.ndarray | None = None

    def fit(self, usages: Iterable[Usage]) -> None:
        second_moments = np.zeros((self.dimension, self.dimension))
        for chunk in iterate_chunks(usages, self.get_chunk_size(1)):
            vectors = np.nan_to_num(super()._embed(chunk, [0])[:, 0])
            second_moments += vectors.T @ vectors
        self.direction = np.linalg.eigh(second_moments).eigenvectors[:, -1].astype(np.float32)

    def _embed(self, usages: Sequence[Usage], layers: list[int]) -> np.ndarray:
        if self.direction is None:
            raise InputError("SifEncoder has no principal direction yet: call fit(usages) before embed.")
        vectors = super()._embed(usages, layers)
        return vectors - (vectors @ self.direction)[..., None] * self.direction

    def _get_weight(self, word: str) -> float:
        return self.scaled_smoothing / (self.scaled_smoothing + self.counts.get(normalize_word(word), 0))


def _read_counts(path: Path) -> Iterator[tuple[str, float]]:
    for line in read_lines(path):
        word, count = line.fields(2, separator=None)
        with line.located():
            yield word, parse_score(count)
