"""Scores a word in a context by word2vec's training objective (Mickus 2022, Eq. 5.3 and 5.4)."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from scipy.special import log_expit, logsumexp

from lexsem.corpora.wordforms import WORD
from lexsem.encoders.trained.word2vec import Word2Vec
from lexsem.records import Usage


class Word2VecScorer:
    """A `Scorer` that gives NaN if the target, or all of its context, is outside the vocabulary.

    Args:
        model: A CBOW or skip-gram model.
        negative_sampling: Whether a sigmoid is applied to the output layer, instead of a softmax.
    """

    def __init__(self, model: Word2Vec, negative_sampling: bool = False) -> None:
        self.vectors, self.config, self.negative_sampling = model.vectors, model.config, negative_sampling
        self.inputs, self.outputs = model.inputs.cpu().numpy(), model.outputs.cpu().numpy()
        frequencies = (model.counts / model.counts.sum()).cpu().numpy()
        threshold = self.config.get("sample") or np.inf
        # The relative frequencies after the subsampling of frequent words in training.
        self.log_priors = np.log(np.minimum(frequencies, np.sqrt(threshold * frequencies)))
        self._compute_log_normalizer = cache(lambda word_id: logsumexp(self.outputs @ self.inputs[word_id]))

    def __call__(self, usages: Sequence[Usage]) -> np.ndarray:
        return np.array([self._score_usage(usage) for usage in usages], float)

    def _score_usage(self, usage: Usage) -> float:
        window, target_id = self.config["window"], self.vectors.find_row(usage.word)
        left_ids, right_ids = self._encode_text(usage.text[: usage.start]), self._encode_text(usage.text[usage.end :])
        context_ids = left_ids[-window:] + right_ids[:window]
        if target_id is None or not context_ids:
            return np.nan
        if self.config["architecture"] == "cbow":
            # The softmax's denominator is omitted, since it is equal for every target in this context.
            logit = self.outputs[target_id] @ self.inputs[context_ids].mean(axis=0)
            return log_expit(logit) if self.negative_sampling else logit
        logits = self.outputs[context_ids] @ self.inputs[target_id]
        if self.negative_sampling:
            return log_expit(logits).sum()
        return (logits - self._compute_log_normalizer(target_id)).sum() + self.log_priors[target_id]

    def _encode_text(self, text: str) -> list[int]:
        """Omits the words outside the vocabulary, as training does before it applies the window."""
        return [word_id for word in WORD.findall(text) if (word_id := self.vectors.find_row(word)) is not None]
