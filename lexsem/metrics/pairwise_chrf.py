"""Sentence-level chrF between all pairs of texts, as matrix products. sacreBLEU scores one pair at a time."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

_MAX_ORDER = 6
_BETA = 2


def compute_pairwise_chrf(texts: Sequence[str]) -> np.ndarray:
    """Returns [hypotheses, references]: the chrF of each pair of `texts` with sacreBLEU's defaults, from 0 to 1."""
    characters = ["".join(text.split()) for text in texts]
    precisions, recalls, order_counts = np.zeros((3, len(texts), len(texts)))
    for order in range(1, _MAX_ORDER + 1):
        match_counts = _count_matching_ngrams(characters, order)
        ngram_counts = match_counts.diagonal()
        precisions += match_counts / np.maximum(ngram_counts[:, None], 1)
        recalls += match_counts / np.maximum(ngram_counts, 1)
        order_counts += np.outer(ngram_counts, ngram_counts) > 0
    denominators = (_BETA**2 * precisions + recalls) * order_counts
    return (1 + _BETA**2) * precisions * recalls / np.where(denominators > 0, denominators, 1)


def _count_matching_ngrams(texts: Sequence[str], order: int) -> np.ndarray:
    """Returns [texts, texts]: the size of the intersection of each pair's multisets of character n-grams."""
    # Each repetition of an n-gram is a separate binary feature, so a dot product sums the smaller counts.
    column_by_feature: dict[tuple[str, int], int] = {}
    rows, columns = [], []
    for row, text in enumerate(texts):
        for ngram, count in Counter(text[start : start + order] for start in range(len(text) - order + 1)).items():
            rows += [row] * count
            columns += [column_by_feature.setdefault((ngram, index), len(column_by_feature)) for index in range(count)]
    features = np.zeros((len(texts), len(column_by_feature)))
    features[rows, columns] = 1
    return np.asarray(features @ features.T)
