"""Best and out-of-ten, as the recall of SemEval-2007's `score.pl` (McCarthy and Navigli 2007)."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

_PROPER_NOUN_ANSWER = "pn"


class ItemScore(NamedTuple):
    """The score of one item's guesses.

    Attributes:
        credit: The fraction of the annotators' responses that the guesses cover.
        matches_mode: Whether the most frequent response is among the guesses, or None if it is not unique.
    """

    credit: float
    matches_mode: bool | None


def is_scorable(gold: Mapping[str, float]) -> bool:
    """Returns whether an item has the two responses, other than `pn`, that `score.pl` requires.

    Args:
        gold: The number of annotators who gave each substitute.
    """
    counts = [count for answer, count in gold.items() if answer != _PROPER_NOUN_ANSWER]
    return len(counts) > 1 or sum(counts) > 1


def score_guesses(guesses: Sequence[str], gold: Mapping[str, float]) -> ItemScore:
    """Scores one item: best for one guess, and out-of-ten for up to ten distinct guesses.

    Args:
        guesses: The proposed substitutes. An empty sequence scores 0.
        gold: The number of annotators who gave each substitute, as written in the gold file.
    """
    # The pattern with which score.pl reads the gold file skips an answer of one ASCII character.
    counts = {
        answer.replace("'", "", 1): count
        for answer, count in gold.items()
        if answer != _PROPER_NOUN_ANSWER and (len(answer) > 1 or not answer.isascii())
    }
    normalized_guesses = {re.sub(r"^non[\s-]", "non", guess).replace("-", " ").replace("'", "", 1) for guess in guesses}
    variant_counts = counts | {answer.replace("-", " "): count for answer, count in counts.items() if "-" in answer}
    matched_count = sum(variant_counts.get(guess, 0) for guess in normalized_guesses)
    modes = [answer for answer, count in counts.items() if count == max(counts.values())]
    credit = matched_count / (sum(counts.values()) or 1)
    return ItemScore(credit, modes[0] in normalized_guesses if len(modes) == 1 else None)
