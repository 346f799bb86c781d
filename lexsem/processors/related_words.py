"""Retrieves hints: the training words that are spelled most like a headword, with their glosses."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np

from lexsem.corpora.wordforms import split_words
from lexsem.records import DefinedUsage, Usage
from lexsem.runtime.batching import iterate_chunks
from lexsem.splits.leaks import normalize_headword, normalize_text

_NGRAM_RANGE = (3, 5)
# An n-gram that occurs in more words is an affix. It is uninformative, and would make the search quadratic.
_MAX_NGRAM_FREQUENCY = 300
_EXTRA_CANDIDATE_COUNT = 6  # Replace the candidates that are filtered out.
_QUERY_CHUNK_SIZE = 2048


@dataclass(frozen=True)
class RelatedWords:
    """An index of words by the TF-IDF of their character n-grams.

    Attributes:
        glosses: One gloss for each word.
        hint_count: The maximum number of hints for a headword.
    """

    glosses: dict[str, str]
    hint_count: int

    @classmethod
    def from_items(cls, items: Iterable[DefinedUsage], hint_count: int) -> Self:
        """Returns the index of the headwords of `items`, each with its most typical gloss."""
        senses: dict[str, set[str]] = defaultdict(set)
        for item in items:
            senses[item.headword].add(item.gloss)
        return cls({word: _select_typical_gloss(sorted(senses[word])) for word in sorted(senses)}, hint_count)

    def get_config(self) -> dict[str, Any]:
        """Returns the constructor's arguments."""
        return asdict(self)

    def find_hints(self, usages: Sequence[Usage], excluded_glosses: Sequence[str] | None = None) -> list[list[str]]:
        """Returns each usage's hints as `word: gloss`, the most similar word first.

        A hint is never the headword's entry, so that a training item gets the same input as a new word would.

        Args:
            usages: The words to define. Their contexts are ignored.
            excluded_glosses: For each usage, a gloss that none of its hints may have.
        """
        headwords = [usage.headword for usage in usages]
        distinct_headwords = list(dict.fromkeys(headwords))
        neighbours = dict(zip(distinct_headwords, self._iterate_neighbours(distinct_headwords), strict=True))
        excluded_keys = map(normalize_text, excluded_glosses or [""] * len(headwords))
        hints = []
        for headword, excluded_key in zip(headwords, excluded_keys, strict=True):
            words = [word for word in neighbours[headword] if normalize_text(self.glosses[word]) != excluded_key]
            hints.append([f"{word}: {self.glosses[word]}" for word in words[: self.hint_count]])
        return hints

    def _iterate_neighbours(self, headwords: Sequence[str]) -> Iterator[list[str]]:
        words = list(self.glosses)
        if not words:
            yield from ([] for _ in headwords)
            return
        vectorizer, ngram_word_matrix = self._index
        for chunk in iterate_chunks(headwords, _QUERY_CHUNK_SIZE):
            cosines = vectorizer.transform(chunk) @ ngram_word_matrix
            for headword, start, stop in zip(chunk, cosines.indptr, cosines.indptr[1:], strict=False):
                indices, values = cosines.indices[start:stop], cosines.data[start:stop]
                count = min(self.hint_count + _EXTRA_CANDIDATE_COUNT, len(indices))
                top = np.flatnonzero(values >= np.partition(values, -count)[-count]) if count else indices
                ranked_words = (words[index] for index in indices[top][np.lexsort((indices[top], -values[top]))])
                key = normalize_headword(headword)
                yield [word for word in ranked_words if normalize_headword(word) != key]

    @cached_property
    def _index(self) -> tuple[Any, Any]:
        """The fitted vectorizer, and the sparse [n-grams, words] matrix."""
        vectorizer = build_spelling_vectorizer()
        return vectorizer, vectorizer.fit_transform(self.glosses).T.tocsr()


def build_spelling_vectorizer() -> Any:
    """Returns an unfitted vectorizer of words, which gives the TF-IDF of their character n-grams with unit length."""
    from sklearn.feature_extraction.text import TfidfVectorizer

    return TfidfVectorizer(
        analyzer="char_wb", ngram_range=_NGRAM_RANGE, strip_accents="unicode", max_df=_MAX_NGRAM_FREQUENCY
    )


def _select_typical_gloss(glosses: Sequence[str]) -> str:
    """Returns the gloss whose words the others use most, since no result may depend on the order of the senses."""
    if len(glosses) == 1:
        return glosses[0]
    word_sets = [set(split_words(gloss)) for gloss in glosses]
    counts = Counter(word for words in word_sets for word in words)
    scores = [sum(len(word) * (counts[word] - 1) for word in words) / (len(words) + 1) ** 0.5 for words in word_sets]
    return glosses[scores.index(max(scores))]
