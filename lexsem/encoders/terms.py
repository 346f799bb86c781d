"""The names of the four terms whose sum is a Transformer's hidden state (Mickus 2022, 6.2)."""

from collections.abc import Sequence
from itertools import combinations

from lexsem.errors import InputError

TERMS = ("input", "attention", "feed_forward", "bias")
INPUT, ATTENTION, FEED_FORWARD, BIAS = range(len(TERMS))
TERM_COMBINATIONS = tuple("+".join(terms) for count in range(1, len(TERMS) + 1) for terms in combinations(TERMS, count))


def get_term_indices(terms: str | Sequence[str]) -> list[int]:
    """Returns the sorted indices in `TERMS` of `terms`, which is a list of names or one string joined by `+`."""
    names = terms.split("+") if isinstance(terms, str) else list(terms)
    if not names or not set(names) <= set(TERMS) or len(set(names)) < len(names):
        raise InputError(f"The terms {terms!r} must be one or more of {', '.join(TERMS)}, each at most once.")
    return sorted(map(TERMS.index, names))
