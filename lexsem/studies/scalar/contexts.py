"""Encoding of all words of a scale in the same contexts."""

import re
from collections.abc import Sequence

import numpy as np

from lexsem.encoders.base import BaseEncoder
from lexsem.records import Scale, Usage
from lexsem.runtime.batching import split_by_group

# Model-written sentences that accept any adjective, for English words that have no sentences in the data.
_ENGLISH_FRAMES = tuple(
    map(
        Usage.from_marks,
        (
            "It was [[good]].",
            "This one is [[good]], I think.",
            "They said that the whole thing was [[good]].",
            "She thought he was [[good]] at the time.",
            "That is a [[good]] thing to have.",
            "We talked about the [[good]] ones.",
        ),
    )
)
_TRAILING_ARTICLE = re.compile(r"(?<!\S)(a)n? $", re.IGNORECASE)


def get_default_contexts(language: str | None) -> Sequence[Usage]:
    """Returns six generic sentences for English, and for other languages one context that is only the target."""
    return _ENGLISH_FRAMES if language == "en" else [Usage.whole("word")]


def insert_word(word: str, context: Usage, language: str | None) -> Usage:
    """Returns `context` with `word` as its target. A preceding English "a" or "an" agrees with its first letter."""
    prefix = context.text[: context.start]
    if language == "en":
        prefix = _TRAILING_ARTICLE.sub(r"\1n " if word[0].lower() in "aeiou" else r"\1 ", prefix)
    return Usage(prefix + word + context.text[context.end :], len(prefix), len(prefix) + len(word))


def embed_usage_groups(encoder: BaseEncoder, groups: Sequence[Sequence[Usage]]) -> list[np.ndarray]:
    """Fits `encoder` to all usages, and returns the vectors of each group, [usages, layers, dim]."""
    usages = [usage for group in groups for usage in group]
    encoder.fit(usages)
    return split_by_group(encoder.embed(usages, "all"), groups)


def embed_scales(encoder: BaseEncoder, scales: Sequence[Scale], language: str | None) -> list[np.ndarray]:
    """Returns the vectors of each scale, [words, contexts, layers, dim], in its contexts or else the default ones."""
    defaults = get_default_contexts(language)
    groups = [
        [insert_word(word, context, language) for word in scale.words for context in scale.contexts or defaults]
        for scale in scales
    ]
    return [
        vectors.reshape(len(scale.words), -1, *vectors.shape[1:])
        for scale, vectors in zip(scales, embed_usage_groups(encoder, groups), strict=True)
    ]
