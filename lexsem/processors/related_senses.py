"""Retrieves hints: the training senses that are nearest to a usage in both meaning and spelling."""

import random
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict
from typing import Any, NamedTuple, Self

import numpy as np
import torch
from torch.nn.functional import normalize, pad

from lexsem.corpora.ledger import Ledger
from lexsem.encoders.model2vec import Model2VecEncoder
from lexsem.encoders.model_reference import ModelReference
from lexsem.processors.related_words import build_spelling_vectorizer
from lexsem.records import DefinedUsage, Usage
from lexsem.runtime.batching import iterate_chunks
from lexsem.splits.leaks import normalize_headword, normalize_text

MAX_INDEXED_SENSES = 250_000  # Each query is compared with every sense, so a larger index would be quadratic.

_WORD_WEIGHT = 0.5
_EXAMPLE_WEIGHT = 0.7
_SHORTLIST_SIZE = 64
_QUERY_CHUNK_SIZE = 256
_BLOCK_SIZE = 32


class _Shortlist(NamedTuple):
    """The senses that are nearest to a headword without its context. Both fields are [`_SHORTLIST_SIZE`] or shorter."""

    indices: torch.Tensor
    scores: torch.Tensor


class RelatedSenses:
    """An index of senses. No usage retrieves a sense of its headword, so a training item is treated as a new word.

    A sense's score is a weighted sum of four cosines: of the headword with its gloss, of the headword with its word,
    of the example with its gloss, and of the two words' character n-grams. The example only reorders a shortlist.

    Args:
        words: The headword of each sense.
        glosses: The gloss of each sense.
        hint_count: The maximum number of hints for a usage.
        encoder: The source of the vectors.

    Attributes:
        word_vectors: [senses, dimension], the result of `embed_words` for `words`.
        gloss_vectors: [senses, dimension], the result of `embed_texts` for `glosses`.
    """

    def __init__(self, words: list[str], glosses: list[str], hint_count: int, encoder: Model2VecEncoder) -> None:
        self.words, self.glosses, self.hint_count, self.encoder = words, glosses, hint_count, encoder
        word_vectors, gloss_vectors = encoder.embed_texts(words), encoder.embed_texts(glosses)
        self._mean_word_vector, self._mean_gloss_vector = word_vectors.mean(dim=0), gloss_vectors.mean(dim=0)
        self.word_vectors = normalize(word_vectors - self._mean_word_vector)
        self.gloss_vectors = normalize(gloss_vectors - self._mean_gloss_vector)
        self._key_vectors = self.gloss_vectors + _WORD_WEIGHT * self.word_vectors
        distinct_words, word_indices = np.unique(np.array(words, dtype=object), return_inverse=True)
        self._vectorizer = build_spelling_vectorizer()
        self._ngram_sense_matrix = self._vectorizer.fit_transform(distinct_words)[word_indices].T.tocsr()
        self._indices_by_word: dict[str, list[int]] = defaultdict(list)
        for index, word in enumerate(words):
            self._indices_by_word[normalize_headword(word)].append(index)
        self._shortlist_cache: dict[str, _Shortlist] = {}

    @classmethod
    def from_items(
        cls, items: Iterable[DefinedUsage], hint_count: int, encoder: Model2VecEncoder, ledger: Ledger
    ) -> Self | None:
        """Returns the index of the senses of `items`, or of a sample of `MAX_INDEXED_SENSES`. None if there is none."""
        senses = sorted({(item.headword, item.gloss) for item in items})
        if len(senses) > MAX_INDEXED_SENSES:
            ledger.note("training senses omitted from the index of hints", len(senses) - MAX_INDEXED_SENSES)
            senses = sorted(random.Random(0).sample(senses, MAX_INDEXED_SENSES))
        words, glosses = [word for word, _ in senses], [gloss for _, gloss in senses]
        return cls(words, glosses, hint_count, encoder) if senses else None

    def get_config(self) -> dict[str, Any]:
        """Returns the constructor's arguments as plain values, with a reference to the encoder's version."""
        encoder = asdict(ModelReference.from_source(self.encoder))
        return {"words": self.words, "glosses": self.glosses, "hint_count": self.hint_count, "encoder": encoder}

    @classmethod
    def from_config(cls, config: dict[str, Any]) -> Self:
        """Builds the index from the result of `get_config`."""
        encoder = ModelReference(**config["encoder"]).open_source(Model2VecEncoder)
        return cls(config["words"], config["glosses"], config["hint_count"], encoder)

    def embed_words(self, words: Sequence[str]) -> torch.Tensor:
        """Returns [words, dimension]: unit vectors, centered on the mean of the indexed words."""
        return normalize(self.encoder.embed_texts(words) - self._mean_word_vector)

    def embed_texts(self, texts: Sequence[str]) -> torch.Tensor:
        """Returns [texts, dimension]: unit vectors, centered on the mean of the indexed glosses."""
        return normalize(self.encoder.embed_texts(texts) - self._mean_gloss_vector)

    def embed_examples(self, usages: Sequence[Usage]) -> torch.Tensor:
        """Returns the result of `embed_texts` for each usage's text, or zeros if it has no context."""
        has_context = torch.tensor([usage.has_context for usage in usages])
        return self.embed_texts([usage.text for usage in usages]) * has_context[:, None]

    def find_hints(self, usages: Sequence[Usage], excluded_glosses: Sequence[str] | None = None) -> list[list[str]]:
        """Returns the first `hint_count` results of `find_senses` for each usage, as `word: gloss`."""
        return [
            [f"{self.words[index]}: {self.glosses[index]}" for index in indices]
            for indices in self.find_senses(usages, self.hint_count, excluded_glosses)
        ]

    def find_senses(
        self, usages: Sequence[Usage], count: int, excluded_glosses: Sequence[str] | None = None
    ) -> list[list[int]]:
        """Returns the indices of up to `count` senses with distinct glosses for each usage, the nearest first.

        Args:
            usages: The words to define.
            count: The maximum number of senses for a usage.
            excluded_glosses: For each usage, a gloss that none of its senses may have.
        """
        rankings = zip(self._iterate_rankings(usages), excluded_glosses or [""] * len(usages), strict=True)
        return [self._select_distinct_glosses(ranking, count, excluded_gloss) for ranking, excluded_gloss in rankings]

    def _select_distinct_glosses(self, ranking: list[int], count: int, excluded_gloss: str) -> list[int]:
        seen_keys, indices = {normalize_text(excluded_gloss)}, list[int]()
        for index in ranking:
            if len(indices) == count:
                break
            if (key := normalize_text(self.glosses[index])) not in seen_keys:
                seen_keys.add(key)
                indices.append(index)
        return indices

    def _iterate_rankings(self, usages: Sequence[Usage]) -> Iterator[list[int]]:
        shortlists = self._get_shortlists([usage.headword for usage in usages])
        for chunk in iterate_chunks(usages, _QUERY_CHUNK_SIZE):
            for usage, example_vector in zip(chunk, self.embed_examples(chunk), strict=True):
                indices, scores = shortlists[usage.headword]
                if usage.has_context:
                    scores = scores + _EXAMPLE_WEIGHT * (self.gloss_vectors[indices] * example_vector).sum(dim=1)
                    indices = indices[scores.argsort(descending=True, stable=True)]
                yield indices.tolist()

    def _get_shortlists(self, headwords: Sequence[str]) -> dict[str, _Shortlist]:
        """Returns the shortlist of each headword. Only indexed words are cached, which bounds the cache's size."""
        shortlists = {word: self._shortlist_cache[word] for word in headwords if word in self._shortlist_cache}
        for chunk in iterate_chunks(sorted(set(headwords) - shortlists.keys()), _QUERY_CHUNK_SIZE):
            shortlists.update(zip(chunk, self._compute_shortlists(chunk), strict=True))
        self._shortlist_cache |= {
            word: shortlist
            for word, shortlist in shortlists.items()
            if normalize_headword(word) in self._indices_by_word
        }
        return shortlists

    @torch.autocast("cpu", enabled=False)
    def _compute_shortlists(self, headwords: Sequence[str]) -> list[_Shortlist]:
        scores = self.embed_words(headwords) @ self._key_vectors.T
        spelling_cosines = (self._vectorizer.transform(headwords) @ self._ngram_sense_matrix).tocoo()
        scores.numpy()[spelling_cosines.coords] += spelling_cosines.data
        for row, headword in enumerate(headwords):
            scores[row, self._indices_by_word.get(normalize_headword(headword), [])] = -torch.inf
        top_scores, indices = select_top_scores(scores, _SHORTLIST_SIZE)
        rows = zip(indices, top_scores, top_scores.isfinite(), strict=True)
        return [_Shortlist(row_indices[is_valid], row_scores[is_valid]) for row_indices, row_scores, is_valid in rows]


def select_top_scores(scores: torch.Tensor, count: int) -> tuple[torch.Tensor, torch.Tensor]:
    """Returns `scores.topk(count)` for [rows, columns], with ties in column order, several times as fast on long rows.

    The highest values are in the `count` blocks with the highest maxima. Missing columns have the score `-inf`.
    """
    blocks = pad(scores, (0, -scores.shape[1] % _BLOCK_SIZE), value=-torch.inf).unflatten(1, (-1, _BLOCK_SIZE))
    block_indices = blocks.amax(dim=2).topk(min(count, blocks.shape[1])).indices.sort().values
    columns = (_BLOCK_SIZE * block_indices[:, :, None] + torch.arange(_BLOCK_SIZE)).flatten(1)
    values, order = blocks.flatten(1).gather(1, columns).sort(descending=True, stable=True)
    return values[:, :count], columns.gather(1, order[:, :count])
