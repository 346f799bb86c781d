"""Chooses among candidate glosses by their similarity to the vector that a linear model predicts for the gloss."""

import random
from collections.abc import Sequence
from functools import cached_property
from itertools import chain

import torch
from torch import nn
from torch.nn.functional import normalize

from lexsem.corpora.inflections import load_frequent_words
from lexsem.corpora.wordforms import split_words
from lexsem.encoders.bags import pool_rows
from lexsem.models.definitions.drafts import Hypothesis
from lexsem.processors.related_senses import RelatedSenses
from lexsem.records import DefinedUsage, Usage
from lexsem.runtime.batching import iterate_chunks

_NEIGHBOUR_COUNT = 8
_NEIGHBOUR_RANGES = (slice(0, 1), slice(1, 4), slice(4, _NEIGHBOUR_COUNT))
_FEATURE_COUNT = len(_NEIGHBOUR_RANGES) + 3
_PRIOR_WEIGHT = 0.05
_RIDGE_PENALTY = 30.0
_EXAMPLE_WEIGHT = 0.4
_LOG_LENGTH_WEIGHT = 0.5
_UNKNOWN_WORD_PENALTY = 1.0
_LEXICON_WORD_COUNT = 100_000
_MAX_FIT_ITEMS = 60_000
_USAGE_CHUNK_SIZE = 4096


class MeaningReranker(nn.Module):
    """A ridge regression from a usage and its nearest senses to the vector of its gloss.

    The features are the vectors of the headword, of the example, of the neighbours' glosses by rank, and of the
    neighbours' words. The weights shrink toward the features' mean, which is what a small dictionary gets.

    Args:
        index: The source of the neighbours and of all vectors.
        language: The language code of the glosses.
    """

    weights: torch.Tensor  # [features * dimension, dimension]

    def __init__(self, index: RelatedSenses, language: str | None = None) -> None:
        super().__init__()
        self.index, self.language = index, language
        self.register_buffer("weights", self._build_prior())

    def fit(self, items: Sequence[DefinedUsage]) -> None:
        """Sets `weights` from a sample of the training items, none of which may retrieve its gloss."""
        prior = self._build_prior()
        gram, moments = _RIDGE_PENALTY * torch.eye(len(prior)), _RIDGE_PENALTY * prior
        sample = random.Random(0).sample(items, min(len(items), _MAX_FIT_ITEMS))
        for chunk in iterate_chunks(sample, _USAGE_CHUNK_SIZE):
            usages, glosses = [item.usage for item in chunk], [item.gloss for item in chunk]
            features = self.build_features(usages, glosses)
            gram += features.T @ features
            moments += features.T @ self.index.embed_texts(glosses)
        self.weights.copy_(torch.linalg.solve(gram, moments))

    def build_features(self, usages: Sequence[Usage], excluded_glosses: Sequence[str] | None = None) -> torch.Tensor:
        """Returns [usages, features * dimension]. No neighbour of a usage has its entry of `excluded_glosses`."""
        index, neighbours = self.index, self.index.find_senses(usages, _NEIGHBOUR_COUNT, excluded_glosses)
        features = [
            index.embed_words([usage.headword for usage in usages]),
            index.embed_examples(usages),
            *(pool_rows(index.gloss_vectors, [row[ranks] for row in neighbours]) for ranks in _NEIGHBOUR_RANGES),
            pool_rows(index.word_vectors, neighbours),
        ]
        return torch.cat(features, dim=1)

    def predict_vectors(self, usages: Sequence[Usage]) -> torch.Tensor:
        """Returns the expected vector of each usage's gloss, [usages, dimension], of unit length."""
        vectors = normalize(self.build_features(usages) @ self.weights.to("cpu", torch.float32))
        # The regression gives the example little weight, but only the example distinguishes a word's senses.
        return normalize(vectors + _EXAMPLE_WEIGHT * self.index.embed_examples(usages))

    def rerank_hypotheses(
        self, usages: Sequence[Usage], hypotheses: list[list[Hypothesis]], weight: float
    ) -> list[list[Hypothesis]]:
        """Returns each usage's candidates by decreasing score.

        A score is the sum of the log-probability, `weight` times the cosine to the predicted vector, a bonus for the
        length, and a penalty if the gloss has a word that is not in the index, the usage or the language's word list.

        Args:
            usages: The words to define.
            hypotheses: The candidates of each usage, with their log-probabilities.
            weight: The weight of the cosine.
        """
        vectors = chain.from_iterable(map(self.predict_vectors, iterate_chunks(usages, _USAGE_CHUNK_SIZE)))
        rankings = []
        for usage, candidates, vector in zip(usages, hypotheses, vectors, strict=True):
            scores = self._score_candidates(candidates, usage, vector, weight)
            rankings.append([candidates[rank] for rank in scores.argsort(descending=True, stable=True).tolist()])
        return rankings

    def _score_candidates(
        self, candidates: list[Hypothesis], usage: Usage, vector: torch.Tensor, weight: float
    ) -> torch.Tensor:
        glosses, log_probabilities = zip(*candidates, strict=True)
        word_lists, usage_words = list(map(split_words, glosses)), set(split_words(usage.text))
        has_unknown_word = torch.tensor([bool(set(words) - self._lexicon - usage_words) for words in word_lists])
        lengths = torch.tensor([max(len(words), 1) for words in word_lists])
        return (
            torch.tensor(log_probabilities)
            + weight * (self.index.embed_texts(glosses) @ vector)
            + _LOG_LENGTH_WEIGHT * lengths.log()
            - _UNKNOWN_WORD_PENALTY * has_unknown_word
        )

    @cached_property
    def _lexicon(self) -> frozenset[str]:
        distinct_tokens = {token for text in self.index.words + self.index.glosses for token in text.split()}
        return load_frequent_words(self.language, _LEXICON_WORD_COUNT).union(split_words(" ".join(distinct_tokens)))

    def _build_prior(self) -> torch.Tensor:
        return _PRIOR_WEIGHT * torch.eye(self.index.encoder.dimension).repeat(_FEATURE_COUNT, 1)
