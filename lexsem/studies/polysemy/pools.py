"""Pools of a word's usages, built from a sense-tagged corpus (Garí Soler 2021, 7.2.1 and 7.3.1)."""

import random
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import chain, zip_longest

from lexsem.corpora.ledger import Ledger
from lexsem.corpora.wordforms import get_word_class, normalize_word
from lexsem.errors import InputError
from lexsem.records import AnnotatedUsage, Pool, Usage

type SenseCounts = Mapping[tuple[str, str | None], int]  # by normalized word and word class

POOL_KINDS = ("mono", "poly-same", "poly-rand", "poly-bal")
BANDS = ("low", "mid", "high")


def get_band(sense_count: int) -> str:
    """Returns the polysemy band: `low` for up to 3 senses, `mid` for 4 to 6, and `high` for more."""
    return BANDS[(sense_count > 3) + (sense_count > 6)]


def build_pools(
    items: Sequence[AnnotatedUsage], sense_counts: SenseCounts, ledger: Ledger, size: int = 10, seed: int = 0
) -> list[Pool]:
    """Samples pools of usages from sense-tagged items.

    Args:
        items: Usages with their sense as `label`.
        sense_counts: The dictionary's counts. A word has at least as many senses as distinct labels.
        ledger: Counts the dropped items.
        size: The number of usages in a pool. A word needs this many usages of one sense.
        seed: Seeds the sampling.

    Returns:
        The `POOL_KINDS` for equally many monosemous and polysemous words, and a band pool for every polysemous word.
    """
    by_word: dict[tuple[str, str | None], dict[str, list[Usage]]] = defaultdict(lambda: defaultdict(list))
    labelled_items = [item for item in items if item.label]
    if not labelled_items:
        raise InputError("This study needs a label column, with each usage's sense.")
    ledger.drop("without a sense", len(items) - len(labelled_items))
    ledger.drop("duplicating an earlier row", len(labelled_items) - len(set(labelled_items)))
    for item in dict.fromkeys(labelled_items):
        by_word[normalize_word(item.usage.headword), get_word_class(item.pos)][item.label or ""].append(item.usage)
    rng, mono_pools, poly_pools, band_pools = random.Random(seed), [], [], []
    for key in sorted(by_word, key=str):
        by_sense = sorted((rng.sample(usages, len(usages)) for usages in by_word[key].values()), key=len, reverse=True)
        dictionary_count = sense_counts.get(key) or sense_counts.get((key[0], None), 0)
        sense_count, same_sense_sample = max(dictionary_count, len(by_sense)), by_sense[0][:size]
        if len(same_sense_sample) < size:
            ledger.drop(f"of words without {size} usages of one sense", sum(map(len, by_sense)))
            continue
        ledger.note("words that no dictionary lists, whose senses are their labels", not dictionary_count)
        if sense_count == 1:
            mono_pools.append([Pool(*key, "mono", tuple(same_sense_sample))])
            continue
        random_sample = rng.sample(list(chain(*by_sense)), size)
        round_robin_sample = list(filter(None, chain(*zip_longest(*by_sense))))[:size]
        samples = zip(POOL_KINDS[1:], (same_sense_sample, random_sample, round_robin_sample), strict=True)
        poly_pools.append([Pool(*key, kind, tuple(usages)) for kind, usages in samples])
        band_pools.append(Pool(*key, get_band(sense_count), tuple(random_sample)))
    word_count = min(len(mono_pools), len(poly_pools))
    balanced_pools = chain(*rng.sample(mono_pools, word_count), *rng.sample(poly_pools, word_count))
    return [*balanced_pools, *rng.sample(band_pools, len(band_pools))]


def build_band_pools(pools: Sequence[Pool], sense_counts: SenseCounts) -> list[Pool]:
    """Returns a copy of each `poly-rand` pool whose word has several senses, with the word's band as its kind."""
    return [
        replace(pool, kind=get_band(count))
        for pool in pools
        if pool.kind == "poly-rand" and (count := sense_counts.get((normalize_word(pool.word), pool.pos), 0)) > 1
    ]
