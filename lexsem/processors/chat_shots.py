"""Retrieves the few-shot examples of a chat prompt from a dictionary."""

import logging
from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np

from lexsem.corpora.wordforms import normalize_word, split_words
from lexsem.records import DefinedUsage, Usage
from lexsem.splits.leaks import normalize_text

_NGRAM_SIZE = 4


class ShotRetriever:
    """A BM25 index of dictionary items, by the character n-grams of the headword and the words of the example.

    Args:
        items: The items that a prompt may quote. Of items with equal scores, the first is retrieved.
    """

    def __init__(self, items: Sequence[DefinedUsage]) -> None:
        self.items = list(items)

    def find_shots(self, usage: Usage, count: int, excluded_gloss: str | None = None) -> list[DefinedUsage]:
        """Returns up to `count` items, the most similar first.

        No two of them have the same headword or the same gloss. None has the headword of `usage`, so that a training
        item gets the same input as a new word would, and none has `excluded_gloss`.
        """
        if not (self.items and count):
            return []
        scores = self._index.get_scores(_extract_terms(usage))
        shots: list[DefinedUsage] = []
        self._exclude_items(scores, usage.headword, excluded_gloss)
        while len(shots) < count and scores[index := int(scores.argmax())] > -np.inf:
            shots.append(self.items[index])
            self._exclude_items(scores, shots[-1].headword, shots[-1].gloss)
        return shots

    def _exclude_items(self, scores: np.ndarray, headword: str, gloss: str | None) -> None:
        indices_by_headword, indices_by_gloss = self._item_indices
        scores[indices_by_headword.get(normalize_word(headword), [])] = -np.inf
        if gloss is not None:
            scores[indices_by_gloss.get(normalize_text(gloss), [])] = -np.inf

    @cached_property
    def _item_indices(self) -> tuple[dict[str, list[int]], dict[str, list[int]]]:
        """The indices of the items by normalized headword, and by normalized gloss."""
        indices_by_headword: dict[str, list[int]] = {}
        indices_by_gloss: dict[str, list[int]] = {}
        for index, item in enumerate(self.items):
            indices_by_headword.setdefault(normalize_word(item.headword), []).append(index)
            indices_by_gloss.setdefault(normalize_text(item.gloss), []).append(index)
        return indices_by_headword, indices_by_gloss

    @cached_property
    def _index(self) -> Any:
        import bm25s

        logging.getLogger("bm25s").setLevel(logging.WARNING)
        index = bm25s.BM25()
        index.index([_extract_terms(item.usage) for item in self.items], show_progress=False)
        return index


def _extract_terms(usage: Usage) -> list[str]:
    """Returns at least one term. An n-gram is prefixed with `#`, which no word contains."""
    headword = f"<{normalize_word(usage.headword)}>"
    ngrams = [headword[start : start + _NGRAM_SIZE] for start in range(max(len(headword) - _NGRAM_SIZE, 0) + 1)]
    return [*(f"#{ngram}" for ngram in ngrams), *dict.fromkeys(split_words(usage.text))]
