"""Pairs of usages labelled by the substitutes that they share."""

import random
import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import combinations

from lexsem.bounds import PositiveInt, Seed
from lexsem.corpora.ledger import Ledger
from lexsem.corpora.wordforms import normalize_word
from lexsem.records import AnnotatedUsage, UsagePair, require_record_type

# All pairs of a word's usages are compared, so a frequent word's usages are sampled.
MAX_USAGES_PER_WORD = 400
_INFLECTION = re.compile("(?<=^(NN|VB|JJ|RB)).+")


def build_overlap_pairs(
    items: Sequence[AnnotatedUsage],
    ledger: Ledger,
    same: float = 0.5,
    pairs_per_word: PositiveInt = 500,
    seed: Seed = 0,
) -> list[UsagePair]:
    """Returns equally many pairs of label 0, which share at most one substitute, and of label 1.

    The usages of a pair have the same lemma, and the same tag except for the Penn Treebank's inflections.

    Args:
        items: Usages with substitutes.
        ledger: Counts the usages that are in no pair.
        same: The fraction of the longer list of substitutes that a pair of label 1 shares at least.
        pairs_per_word: The maximum number of pairs for each lemma and tag.
        seed: Seeds the samples.
    """
    require_record_type(items, AnnotatedUsage)
    rng, groups = random.Random(seed), defaultdict(list)
    for item in sorted({item for item in items if item.substitutes}, key=repr):
        groups[normalize_word(item.usage.headword), _INFLECTION.sub("", item.pos or "")].append(item)

    pairs_by_label: dict[float, list[UsagePair]] = {0: [], 1: []}
    for group in groups.values():
        sample = rng.sample(group, min(len(group), MAX_USAGES_PER_WORD))
        usage_substitutes = [
            (item.usage, {normalize_word(word.strip()) for word in item.substitutes}) for item in sample
        ]
        labelled_pairs = [
            (first, second, label)
            for (first, first_substitutes), (second, second_substitutes) in combinations(usage_substitutes, 2)
            if first != second and (label := _label_pair(first_substitutes, second_substitutes, same)) is not None
        ]
        for first, second, label in rng.sample(labelled_pairs, min(len(labelled_pairs), pairs_per_word)):
            pairs_by_label[label].append(UsagePair(first, second, label))

    class_size = min(map(len, pairs_by_label.values()))
    pairs = [pair for members in pairs_by_label.values() for pair in rng.sample(members, class_size)]
    ledger.drop("usage in no pair", len(items) - len({usage for pair in pairs for usage in (pair.first, pair.second)}))
    return pairs


def _label_pair(first_substitutes: set[str], second_substitutes: set[str], same: float) -> float | None:
    shared_count = len(first_substitutes & second_substitutes)
    if shared_count >= same * max(len(first_substitutes), len(second_substitutes)):
        # One shared substitute out of one or two fits both rules.
        return 1.0 if shared_count > 1 else None
    return 0.0 if shared_count <= 1 else None
