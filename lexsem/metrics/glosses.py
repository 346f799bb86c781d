"""Metrics of generated glosses. An interval resamples `headwords`, which has the headword of each item."""

import math
import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from rapidfuzz.distance import LCSseq
from sacrebleu.metrics import BLEU, CHRF
from sacrebleu.metrics.base import Metric

from lexsem.corpora.wordforms import WORD, ends_with_headword, split_words
from lexsem.metrics.bootstrap import bootstrap_sums
from lexsem.results import Estimate

_MIN_CONTENT_WORD_LENGTH = 5
_BLEU = BLEU(force=True)  # One instance, since its tokenizer caches by instance.
_UNTOKENIZED_BLEU = BLEU(force=True, tokenize="none")
# The scorers of LTG and of Huang et al. delete these from both glosses.
_PERIOD = re.compile(r"\.(?!\d)")
# A token of Google's `rouge_score`, in lowercased text.
_ROUGE_SCORE_TOKEN = re.compile(r"[a-z0-9]+")


@dataclass(frozen=True)
class ItemStatistics:
    """The sufficient statistics of a metric.

    Attributes:
        rows: [items, statistics].
        aggregate: Maps the column sums of any subset of `rows` to the metric.
    """

    rows: np.ndarray
    aggregate: Callable[[np.ndarray], float]

    @classmethod
    def from_scores(cls, scores: ArrayLike, weights: np.ndarray | None = None) -> Self:
        """Returns the statistics of the mean of `scores`, which is NaN if all `weights` are 0."""
        values = np.asarray(scores, dtype=float)
        weights = np.ones(len(values)) if weights is None else weights
        return cls(np.column_stack([values * weights, weights]), lambda sums: sums[0] / sums[1] if sums[1] else np.nan)

    def compute_value(self) -> float:
        """Returns the metric on all items."""
        return float(self.aggregate(self.rows.sum(axis=0)))

    def compute_estimate(self, headwords: Sequence[str]) -> Estimate:
        """Returns the metric on all items, with its 95% interval."""
        return bootstrap_sums(self.aggregate, self.rows, headwords)


def compute_perplexity(nats: np.ndarray, lengths: np.ndarray, headwords: Sequence[str]) -> Estimate:
    """Returns exp(sum of nats / sum of lengths), from each gloss's negative log-likelihood and token or word count."""
    return bootstrap_sums(lambda sums: np.exp(sums[0] / sums[1]), np.column_stack([nats, lengths]), headwords)


def count_words(gloss: str) -> int:
    """Returns the number of tokens that a word-level model predicts: words, punctuation marks and the end token."""
    punctuation, word_count = WORD.subn("", gloss)
    return word_count + len("".join(punctuation.split())) + 1


def compute_bleu(predictions: Sequence[str], references: Sequence[str], headwords: Sequence[str]) -> Estimate:
    """Returns corpus BLEU from 0 to 100, with sacreBLEU's defaults."""
    return extract_bleu_statistics(predictions, references).compute_estimate(headwords)


def compute_chrf(predictions: Sequence[str], references: Sequence[str], headwords: Sequence[str]) -> Estimate:
    """Returns corpus chrF from 0 to 100, with sacreBLEU's defaults."""
    return extract_chrf_statistics(predictions, references).compute_estimate(headwords)


def extract_bleu_statistics(predictions: Sequence[str], references: Sequence[str]) -> ItemStatistics:
    """Returns the statistics of `compute_bleu`."""
    return _extract_corpus_statistics(_BLEU, predictions, references)


def extract_chrf_statistics(predictions: Sequence[str], references: Sequence[str]) -> ItemStatistics:
    """Returns the statistics of `compute_chrf`."""
    return _extract_corpus_statistics(CHRF(), predictions, references)


def compute_rouge_l(prediction: str, reference: str) -> float:
    """Returns the F1 of the longest common subsequence of words, in any script. It ignores case, but not accents."""
    return _compute_subsequence_f1(split_words(prediction), split_words(reference))


def compute_ltg_bleu(prediction: str, reference: str) -> float:
    """Returns the sentence BLEU of Giulianelli et al. (2023), from 0 to 1.

    It is sacreBLEU's corpus BLEU of one sentence without its periods, so fewer than four tokens score 0.
    """
    return _BLEU.corpus_score([_PERIOD.sub("", prediction)], [[_PERIOD.sub("", reference)]]).score / 100


def compute_ltg_rouge_l(prediction: str, reference: str) -> float:
    """Returns the ROUGE-L F1 of Giulianelli et al. (2023), whose tokens have only ASCII letters and digits."""
    return _compute_subsequence_f1(
        *(_ROUGE_SCORE_TOKEN.findall(_PERIOD.sub("", text).lower()) for text in (prediction, reference))
    )


def compute_huang_bleu(predictions: Sequence[str], references: Sequence[str], headwords: Sequence[str]) -> np.ndarray:
    """Returns each item's sentence BLEU by the protocol of Huang et al. (2021), from 0 to 1.

    It is Moses' `sentence-bleu`, which adds one to every n-gram count, on text that is split at spaces and has no
    periods. An item's references are all of its headword's glosses that have several tokens, or else the headword.
    """
    glosses_by_headword: dict[str, set[str]] = defaultdict(set)
    for headword, reference in zip(headwords, references, strict=True):
        if len((gloss := _PERIOD.sub("", reference)).split()) > 1:
            glosses_by_headword[headword].add(gloss)

    @cache
    def score_gloss(prediction: str, headword: str) -> float:
        streams = [[gloss] for gloss in glosses_by_headword[headword] or {headword}]
        result = _UNTOKENIZED_BLEU.corpus_score([_PERIOD.sub("", prediction)], streams)
        log_precision = np.log((np.array(result.counts) + 1) / (np.array(result.totals) + 1)).mean()
        return math.exp(log_precision + min(0, 1 - result.ref_len / result.sys_len)) if result.sys_len else 0.0

    return np.array(list(map(score_gloss, predictions, headwords, strict=True)))


def has_self_reference(gloss: str, headword: str, language: str | None) -> bool:
    """Returns whether `gloss` contains `headword` or one of its inflections in `language`."""
    words, headword_words = split_words(gloss), split_words(headword)
    return any(ends_with_headword(words[:stop], headword_words, language) for stop in range(1, len(words) + 1))


def has_repetition(gloss: str) -> bool:
    """Returns whether a word occurs twice in succession, or a word of five or more letters occurs twice."""
    words = split_words(gloss)
    long_words = [word for word in words if len(word) >= _MIN_CONTENT_WORD_LENGTH]
    return len(set(long_words)) < len(long_words) or any(first == second for first, second in pairwise(words))


def _compute_subsequence_f1(predicted_words: Sequence[str], reference_words: Sequence[str]) -> float:
    return 2 * LCSseq.similarity(predicted_words, reference_words) / max(len(predicted_words) + len(reference_words), 1)


def _extract_corpus_statistics(metric: Metric, predictions: Sequence[str], references: Sequence[str]) -> ItemStatistics:
    # The two steps of `corpus_score`, which sacreBLEU's significance tests also call separately.
    rows = np.array(metric._extract_corpus_statistics(predictions, [references]), dtype=float)
    return ItemStatistics(rows, lambda sums: metric._compute_score_from_stats(sums.tolist()).score)
