"""Selection of corpus sentences in which every word of a scale is plausible (Garí Soler 2021, 8.2.2)."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np
import regex

from lexsem.corpora.concordance import find_usages
from lexsem.encoders.base import BaseEncoder
from lexsem.encoders.transformer.cloze import can_fill_mask
from lexsem.records import Scale, Text, Usage
from lexsem.runtime.batching import split_by_group
from lexsem.studies.substitution.scoring import CandidateScorer

_MAX_USAGES_PER_WORD = 30
# These patterns use no parser, and treat up to three words as a noun phrase.
_HEARST_PREFIX = regex.compile(r"\b(?:(?:and|or) other|such)(?: \w+)? $", regex.IGNORECASE)
_HEARST_SUFFIX = regex.compile(
    r"(?: [\w-]+){1,3}(?: ?,? such as| ?, (?:including|especially)| like)\b", regex.IGNORECASE
)
_AS_SUFFIX = regex.compile(r"(?: [\w-]+){1,3} as\b", regex.IGNORECASE)


def matches_hearst_pattern(usage: Usage) -> bool:
    """Returns whether the target is in an English Hearst pattern, as in "viruses and other [[deceptive]] software"."""
    prefix = _HEARST_PREFIX.search(usage.text, 0, usage.start)
    if prefix and (not prefix[0].lower().startswith("such") or _AS_SUFFIX.match(usage.text, usage.end)):
        return True
    return bool(_HEARST_SUFFIX.match(usage.text, usage.end))


def collect_contexts(
    scales: Sequence[Scale], texts: Iterable[Text], encoder: BaseEncoder, count: int = 10
) -> list[Scale]:
    """Returns each scale with the `count` contexts in which the scores of its words have the least variance.

    The contexts are usages of the scale's words in `texts`, outside Hearst patterns. A word's score is its
    log-probability if `encoder` is a masked language model, and otherwise its cosine with the context.
    """
    usages_by_word = find_usages(texts, {word for scale in scales for word in scale.words}, _MAX_USAGES_PER_WORD)
    pools = [
        [usage for word in scale.words for usage in usages_by_word[word] if not matches_hearst_pattern(usage)]
        for scale in scales
    ]
    usages = [usage for pool in pools for usage in pool]
    if not usages:
        return [replace(scale, contexts=()) for scale in scales]
    candidates = [scale.words for scale, pool in zip(scales, pools, strict=True) for _ in pool]
    scorer = CandidateScorer(encoder, usages, candidates)
    scores = scorer.compute_scores("mlm" if can_fill_mask(encoder) else "s2c")
    deviations = np.array([usage_scores.std() for usage_scores in scorer.split_by_usage(scores)])
    return [
        replace(scale, contexts=tuple(pool[index] for index in pool_deviations.argsort()[:count]))
        for scale, pool, pool_deviations in zip(scales, pools, split_by_group(deviations, pools), strict=True)
    ]
