"""The unigram and bigram baselines."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise

import numpy as np

from lexsem.corpora.wordforms import split_tokens
from lexsem.records import Usage

_BOUNDARY_TOKEN = ""
_DISCOUNT = 0.75


class NgramModel:
    """A language model of the normalized words and punctuation marks of `sentences`.

    Unigrams have add-one smoothing. Bigrams have absolute discounting, and are interpolated with unigrams.
    """

    def __init__(self, sentences: Iterable[str]) -> None:
        token_lists = ([_BOUNDARY_TOKEN, *split_tokens(sentence), _BOUNDARY_TOKEN] for sentence in sentences)
        self.bigram_counts = Counter(bigram for tokens in token_lists for bigram in pairwise(tokens))
        self.unigram_counts: Counter[str] = Counter()
        for (token, _), count in self.bigram_counts.items():
            self.unigram_counts[token] += count
        self._successor_counts = Counter(token for token, _ in self.bigram_counts)
        self._smoothed_total = self.unigram_counts.total() + len(self.unigram_counts) + 1

    def score_unigrams(self, usages: Sequence[Usage]) -> np.ndarray:
        """Returns the log probability of each target, ignoring its context."""
        token_lists = (split_tokens(usage.word) for usage in usages)
        return np.array([sum(map(math.log, map(self.compute_unigram_probability, tokens))) for tokens in token_lists])

    def score_bigrams(self, usages: Sequence[Usage], both_sides: bool = False) -> np.ndarray:
        """Returns each target's log probability given the previous token. `both_sides` adds that of the next token."""
        scores = []
        for usage in usages:
            previous_token = [_BOUNDARY_TOKEN, *split_tokens(usage.text[: usage.start])][-1]
            tokens = [previous_token, *split_tokens(usage.word)]
            if both_sides:
                tokens.append(next(iter(split_tokens(usage.text[usage.end :])), _BOUNDARY_TOKEN))
            scores.append(sum(math.log(self.compute_bigram_probability(*bigram)) for bigram in pairwise(tokens)))
        return np.array(scores)

    def compute_unigram_probability(self, token: str) -> float:
        """Returns the smoothed probability of `token`."""
        return (self.unigram_counts[token] + 1) / self._smoothed_total

    def compute_bigram_probability(self, previous_token: str, token: str) -> float:
        """Returns the smoothed probability of `token` after `previous_token`."""
        unigram_probability = self.compute_unigram_probability(token)
        if not (previous_count := self.unigram_counts[previous_token]):
            return unigram_probability
        discounted_count = max(self.bigram_counts[previous_token, token] - _DISCOUNT, 0)
        backoff_count = _DISCOUNT * self._successor_counts[previous_token] * unigram_probability
        return (discounted_count + backoff_count) / previous_count
