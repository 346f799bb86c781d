"""The part of a usage's text that a vector represents (Garí Soler 2021, 4.3.1 and 4.6)."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Literal

import numpy as np

from lexsem.corpora.wordforms import WORD
from lexsem.errors import InputError, validate_choice
from lexsem.records import Usage

type ScopeKind = Literal["target", "sentence", "window", "window_without_target"]

_MAX_CHARACTERS_PER_WORD = 100  # Bounds the search for a window's words in a long text.


@dataclass(frozen=True)
class Scope:
    """The part of a usage's text that a vector represents.

    Attributes:
        kind: The target, the whole text, or a window around the target, with or without the target.
        window: The number of words of a window on each side of the target.
    """

    kind: ScopeKind = "target"
    window: int = 3

    def __post_init__(self) -> None:
        validate_choice("encoder.scope", self.kind, ScopeKind)
        if self.window < 1:
            raise InputError(f"encoder.window is {self.window}: it must be at least 1.")

    @property
    def has_target(self) -> bool:
        """Whether the target contributes to the vector."""
        return self.kind != "window_without_target"

    def get_extent(self, usage: Usage) -> Usage:
        """Returns the span from the scope's first character to its last. It always contains the target."""
        if self.kind == "target":
            return usage
        if self.kind == "sentence":
            return Usage.whole(usage.text)
        max_distance = self.window * _MAX_CHARACTERS_PER_WORD
        before = list(WORD.finditer(usage.text, max(usage.start - max_distance, 0), usage.start))[-self.window :]
        after = list(WORD.finditer(usage.text, usage.end, usage.end + max_distance))[: self.window]
        return Usage(usage.text, before[0].start() if before else usage.start, after[-1].end() if after else usage.end)

    def list_words(self, usage: Usage, target_words: list[str] | None = None) -> list[str]:
        """Returns the words in the scope. `target_words`, if given, replace the words of the target."""
        extent = self.get_extent(usage)
        before, after = usage.text[extent.start : usage.start], usage.text[usage.end : extent.end]
        target_words = target_words or WORD.findall(usage.word) or usage.word.split()
        return WORD.findall(before) + (target_words if self.has_target else []) + WORD.findall(after)

    def compute_mean_vectors(
        self, usages: Sequence[Usage], embed_words: Callable[[list[str]], np.ndarray]
    ) -> np.ndarray:
        """Returns [usages, dimension]: the mean vector of the words in each usage's scope.

        Args:
            usages: The words in context. One whose scope has no word with a vector gets NaN.
            embed_words: Returns [words, dimension], with NaN for a word that the mean should exclude.
        """
        word_lists = [self.list_words(usage.to_nfc()) for usage in usages]
        # The extra word guarantees at least one row, from which the dimension is read.
        row_by_word = {word: row for row, word in enumerate(dict.fromkeys(chain(["a"], *word_lists)))}
        word_vectors = embed_words(list(row_by_word))
        valid_mask = ~np.isnan(word_vectors[:, 0])
        means = np.full((len(usages), word_vectors.shape[1]), np.nan, np.float32)
        for mean, words in zip(means, word_lists, strict=True):
            if rows := [row_by_word[word] for word in words if valid_mask[row_by_word[word]]]:
                mean[:] = word_vectors[rows].mean(axis=0)
        return means
