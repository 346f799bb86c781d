"""Draft glosses with confidences, by minimum Bayes risk over the hypotheses of any back end."""

import math
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from lexsem.errors import InputError
from lexsem.metrics.pairwise_chrf import compute_pairwise_chrf
from lexsem.models.protocols import Candidate
from lexsem.records import Usage
from lexsem.splits.leaks import normalize_text

type UsageGroup = Sequence[Usage | str] | Usage | str

MAX_CANDIDATES = 20
MAX_GROUP_USAGES = 50  # Ranking is quadratic in the number of a group's hypotheses.
_MIN_HYPOTHESES_PER_USAGE = 8


class Hypothesis(NamedTuple):
    """A gloss that a model generated for one usage.

    Attributes:
        gloss: The decoded text.
        log_probability: The mean natural log-probability of its tokens, with the end token. None if it is unknown.
    """

    gloss: str
    log_probability: float | None = None


class DraftingMixin(ABC):
    """Makes a `CandidateGenerator` of a class that implements `generate_hypotheses`."""

    @abstractmethod
    def generate_hypotheses(self, usages: Sequence[Usage], count: int) -> list[list[Hypothesis]]:
        """Returns up to `count` best or sampled hypotheses for each usage, best first. Duplicates are allowed."""

    def generate_candidates(self, groups: Sequence[UsageGroup], k: int = 3) -> list[list[Candidate]]:
        """Drafts glosses for each sense, from the pooled hypotheses of its usages.

        A gloss's confidence is its mean chrF against all hypotheses of the group, each multiplied by that hypothesis's
        per-token probability if it is known. It ranks drafts, and is not a probability of being correct.

        Args:
            groups: For each sense, its usages or words without context. A single usage or word is a group of one.
                Only the first `MAX_GROUP_USAGES` distinct usages are read, and those without context only if the
                group has no other.
            k: The maximum number of glosses for each group, from 1 to `MAX_CANDIDATES`.

        Returns:
            For each group, up to `k` non-empty glosses that differ beyond case and punctuation, most confident first.

        Raises:
            InputError: `k` is out of range, `groups` is not a list, or a group is empty.
        """
        validate_candidate_count(k)
        if isinstance(groups, str | Usage):
            raise InputError(f"groups must be a list of groups of usages, as in [[{groups!r}]].")
        usage_groups = [_select_usages(group, index) for index, group in enumerate(groups)]
        usages = list(dict.fromkeys(chain.from_iterable(usage_groups)))
        count = max(_MIN_HYPOTHESES_PER_USAGE, 2 * k)
        hypotheses = dict(zip(usages, self.generate_hypotheses(usages, count) if usages else (), strict=True))
        return [_rank_hypotheses([hypotheses[usage] for usage in group], count)[:k] for group in usage_groups]


def validate_candidate_count(k: int) -> None:
    """Raises `InputError` unless `k` is from 1 to `MAX_CANDIDATES`."""
    if not 1 <= k <= MAX_CANDIDATES:
        raise InputError(f"k is {k}: the number of draft definitions must be from 1 to {MAX_CANDIDATES}.")


def _select_usages(group: UsageGroup, index: int) -> list[Usage]:
    members = [group] if isinstance(group, str | Usage) else group
    usages = list(dict.fromkeys(Usage.whole(member) if isinstance(member, str) else member for member in members))
    if not usages:
        raise InputError(f"groups[{index}] is empty: a group needs at least one word or usage.")
    return ([usage for usage in usages if usage.has_context] or usages)[:MAX_GROUP_USAGES]


def _rank_hypotheses(hypothesis_lists: Sequence[Sequence[Hypothesis]], count: int) -> list[Candidate]:
    """Returns the distinct glosses by decreasing confidence.

    Args:
        hypothesis_lists: The hypotheses of each usage of one group.
        count: The number that was requested for each usage. A missing or empty hypothesis has a weight of 0, so a
            single reply without a log-probability does not get a confidence of 1.
    """
    weights: dict[str, float] = defaultdict(float)
    for hypotheses in hypothesis_lists:
        for gloss, log_probability in hypotheses[:count]:
            if gloss.strip():
                weights[gloss] += math.exp(min(log_probability or 0, 0)) / (count * len(hypothesis_lists))
    glosses = list(weights)
    # Rounding makes ties exact, and the stable sort then keeps the back end's order.
    confidences = (compute_pairwise_chrf(glosses) @ np.array(list(weights.values()))).round(12).tolist()
    candidates: dict[str, Candidate] = {}
    for gloss, confidence in sorted(zip(glosses, confidences, strict=True), key=lambda pair: -pair[1]):
        candidates.setdefault(normalize_text(gloss), Candidate(gloss, confidence))
    return list(candidates.values())
