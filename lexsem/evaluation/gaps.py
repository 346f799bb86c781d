"""Gap accuracy and the table of nearest neighbours, which the evaluators of word2vec and context2vec report."""

import random
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch.nn.functional import normalize

from lexsem.errors import InputError
from lexsem.metrics.bootstrap import bootstrap_sums
from lexsem.results import Figure, Result, Table

_DISTRACTOR_COUNT = 10
# These frequency ranks exclude function words, and words that are too rare to have good vectors.
_QUERY_WORD_RANKS = slice(200, 2000)
_QUERY_WORD_COUNT = 15
_NEIGHBOUR_COUNT = 6


class GapVectors(NamedTuple):
    """The vectors of one sentence, each [words, dimension]. A dot product scores a word in a context.

    Attributes:
        contexts: For each word, the vector of the gap that its removal leaves.
        words: The vector of each word.
    """

    contexts: np.ndarray
    words: np.ndarray


def score_gaps(predictions: Sequence[GapVectors], sentences: Sequence[str]) -> Result:
    """Returns `gap_accuracy`: how often a word scores higher in its gap than the word of a random gap does.

    A tie counts as 0.5, which is also the chance level. `predictions` has one entry for each of `sentences`.
    """
    gap_counts = [len(prediction.words) for prediction in predictions]
    if not sum(gap_counts):
        raise InputError("No held-out word is in the vocabulary. Use more text, or lower model.min_count.")
    contexts, words = (torch.from_numpy(np.concatenate(arrays)) for arrays in zip(*predictions, strict=True))
    rng, target_scores = np.random.default_rng(0), torch.linalg.vecdot(contexts, words)
    margins = [
        target_scores - torch.linalg.vecdot(contexts, words[rng.permutation(len(words)).tolist()])
        for _ in range(_DISTRACTOR_COUNT)
    ]
    accuracies = (torch.stack(margins).sign() / 2 + 0.5).mean(dim=0)
    sentence_sums = [(float(values.sum()), len(values)) for values in accuracies.split(gap_counts)]
    rows = [
        {"text": sentence, "gaps": gap_count, "accuracy": accuracy_sum / gap_count if gap_count else None}
        for sentence, (accuracy_sum, gap_count) in zip(sentences, sentence_sums, strict=True)
    ]
    estimate = bootstrap_sums(lambda sums: sums[0] / max(sums[1], 1), sentence_sums, sentences)
    return Result([Figure("gap_accuracy", "Gap accuracy (chance is 0.5)", estimate)], rows)


def build_neighbour_table(words: Sequence[str], vectors: torch.Tensor) -> Table:
    """Returns the nearest neighbours, by cosine, of a random sample of frequent words.

    Args:
        words: The vocabulary, in descending order of frequency.
        vectors: [words, dimension].
    """
    candidate_indices = range(len(words))[_QUERY_WORD_RANKS] or range(len(words))
    query_indices = random.Random(0).sample(candidate_indices, min(_QUERY_WORD_COUNT, len(candidate_indices)))
    unit_vectors = normalize(vectors.detach(), dim=1)
    cosines = unit_vectors[query_indices] @ unit_vectors.T
    neighbour_rows = cosines.topk(min(_NEIGHBOUR_COUNT + 1, len(words))).indices.tolist()
    rows = [
        {"word": words[query_index], "nearest": ", ".join(words[index] for index in indices if index != query_index)}
        for query_index, indices in zip(query_indices, neighbour_rows, strict=True)
    ]
    return Table("Nearest neighbours of random words", rows)
