"""The candidates of a ranking: the one-word substitutes of all usages of a lemma."""

from collections import defaultdict
from collections.abc import Callable, Sequence

from lexsem.corpora.wordforms import get_word_class, normalize_word
from lexsem.records import AnnotatedUsage


def build_candidate_pools(items: Sequence[AnnotatedUsage]) -> dict[tuple[str, str], list[str]]:
    """Returns the candidates for each `get_pool_key`. They are sorted, so that ties do not leak the gold ranking."""
    pools: dict[tuple[str, str], set[str]] = defaultdict(set)
    for item in items:
        pools[get_pool_key(item)].update(select_single_words(item.gold))
    return {key: sorted(words) for key, words in pools.items()}


def get_pool_key(item: AnnotatedUsage) -> tuple[str, str]:
    """Returns the normalized headword and the word class, which is empty if the item has no part of speech."""
    return normalize_word(item.usage.headword), get_word_class(item.pos) or ""


def select_single_words(gold: dict[str, float]) -> dict[str, float]:
    """Returns the weights of the substitutes that contain no space or hyphen, stripped and in lower case."""
    weights = lowercase_answers(strip_answers(gold))
    return {word: weight for word, weight in weights.items() if " " not in word and "-" not in word}


def strip_answers(gold: dict[str, float]) -> dict[str, float]:
    """Returns `gold` without the trailing spaces that LexSub's reader preserves for best and out-of-ten."""
    return _merge_answers(gold, str.strip)


def lowercase_answers(gold: dict[str, float]) -> dict[str, float]:
    """Returns `gold` in lower case, summing the weights of substitutes that differ only in case."""
    return _merge_answers(gold, str.lower)


def _merge_answers(gold: dict[str, float], normalize: Callable[[str], str]) -> dict[str, float]:
    merged: dict[str, float] = defaultdict(float)
    for word, weight in gold.items():
        merged[normalize(word)] += weight
    return dict(merged)
