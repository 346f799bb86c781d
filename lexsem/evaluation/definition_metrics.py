"""The likelihood and n-gram metrics that the evaluators of definition models share."""

import random
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from lexsem.metrics.bootstrap import bootstrap_mean, bootstrap_sums
from lexsem.metrics.glosses import compute_bleu, compute_chrf, compute_perplexity, compute_rouge_l, count_words
from lexsem.results import Figure


class Surprisal(NamedTuple):
    """The negative log-likelihood of a gold gloss.

    Attributes:
        nats: Given the item's source.
        shuffled_nats: Given the source of another item.
        token_count: The gloss's length, including the end token.
    """

    nats: float
    shuffled_nats: float
    token_count: int


def compute_surprisals(
    score_sources: Callable[[Sequence[int]], tuple[np.ndarray, np.ndarray]],
    indices: Sequence[int],
    item_keys: Sequence[object],
) -> list[Surprisal]:
    """Returns the surprisal of the gold glosses of one shard.

    Args:
        score_sources: Returns the nats and token counts of those glosses, given the sources at the passed indices.
        indices: The shard's indices in the split.
        item_keys: A key for each item of the whole split, so that the shuffle does not depend on the shard.
    """
    derangement = sample_derangement(item_keys)
    nats, token_counts = score_sources(indices)
    shuffled_nats, _ = score_sources([derangement[index] for index in indices])
    columns = (np.asarray(values).tolist() for values in (nats, shuffled_nats, token_counts))
    return list(map(Surprisal, *columns, strict=True))


def sample_derangement(item_keys: Sequence[object]) -> list[int]:
    """Returns each item's successor in a random cycle, which depends on the keys' `repr` and not on their order."""
    cycle = sorted(range(len(item_keys)), key=lambda index: repr(item_keys[index]))
    random.Random(0).shuffle(cycle)
    successors = dict(zip(cycle, cycle[1:] + cycle[:1], strict=True))
    return [successors[index] for index in range(len(item_keys))]


def build_perplexity_metrics(
    surprisals: Sequence[Surprisal], references: Sequence[str], headwords: Sequence[str]
) -> list[Figure]:
    """Returns `perplexity`, `perplexity_shuffled`, `perplexity_rise` and `perplexity_per_word`, in that order."""
    nats, shuffled_nats, token_counts = map(np.array, zip(*surprisals, strict=True))
    word_counts = np.array([count_words(reference) for reference in references])
    shuffled_perplexity = compute_perplexity(shuffled_nats, token_counts, headwords)
    differences = np.column_stack([shuffled_nats - nats, token_counts])
    relative_increase = bootstrap_sums(lambda sums: np.expm1(sums[0] / sums[1]), differences, headwords)
    return [
        Figure("perplexity", "Perplexity", compute_perplexity(nats, token_counts, headwords)),
        Figure("perplexity_shuffled", "Perplexity, sources shuffled", shuffled_perplexity),
        Figure("perplexity_rise", "Relative rise from shuffling", relative_increase),
        Figure("perplexity_per_word", "Perplexity per word", compute_perplexity(nats, word_counts, headwords)),
    ]


def build_ngram_metrics(
    glosses: Sequence[str],
    references: Sequence[str],
    headwords: Sequence[str],
    key_suffix: str = "",
    label_suffix: str = "",
) -> list[Figure]:
    """Returns BLEU, chrF and ROUGE-L from 0 to 100, with the suffixes appended to their keys and labels."""
    rouge_scores = [100 * compute_rouge_l(*pair) for pair in zip(glosses, references, strict=True)]
    return [
        Figure(f"bleu{key_suffix}", f"BLEU{label_suffix}", compute_bleu(glosses, references, headwords)),
        Figure(f"chrf{key_suffix}", f"chrF{label_suffix}", compute_chrf(glosses, references, headwords)),
        Figure(f"rouge_l{key_suffix}", f"ROUGE-L{label_suffix}", bootstrap_mean(rouge_scores, headwords)),
    ]
