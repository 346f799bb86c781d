"""Usim: how similar two usages of a lemma are, from 1 to 5."""

import re
from collections.abc import Iterator
from itertools import zip_longest
from pathlib import Path
from typing import NamedTuple

from lexsem.corpora.ledger import Ledger
from lexsem.corpora.lines import Line, parse_index, parse_score, read_lines
from lexsem.corpora.targets import NO_TARGET, check_usage
from lexsem.errors import InputError
from lexsem.records import Usage, UsagePair

_KEY = re.compile(r"(?P<lemma_key>(?P<lemma>.+)\.\w) (?P<instance_id>\S+)")


class _UsageRow(NamedTuple):
    usage: Usage
    rating: float
    lemma_key: str  # The lemma with its part of speech, as in `coach.n`.
    instance_id: str


def read_usim(path: Path, ledger: Ledger, language: str = "en") -> Iterator[UsagePair]:
    """Yields a pair for every two lines of `usim_en.txt` in the directory `path`, labelled with its mean rating.

    An id such as `coach.n 3 7` consists of the lemma, its part of speech, and the two sentences' ids in LexSub.
    """
    lines = read_lines(path / "usim_en.txt")
    for first_line, second_line in zip_longest(lines, lines):
        ledger.read += 1
        if second_line is None:
            with first_line.located():
                raise InputError("The second line of this pair is missing.")
        first, second = _parse_line(first_line), _parse_line(second_line)
        if (first.lemma_key, first.rating) != (second.lemma_key, second.rating):
            with second_line.located():
                raise InputError("The two lines of a pair must have the same lemma and rating.")
        first_usage, second_usage = (check_usage(row.usage, ledger, language) for row in (first, second))
        if first_usage and second_usage:
            pair_id = f"{first.lemma_key} {first.instance_id} {second.instance_id}"
            yield UsagePair(first_usage, second_usage, first.rating, pair_id)
        else:
            ledger.drop(NO_TARGET)


def _parse_line(line: Line) -> _UsageRow:
    sentence, index, rating, key = line.fields(4)
    with line.located():
        if not (match := _KEY.fullmatch(key.strip())):
            raise InputError(f"{key!r} is not a lemma, part of speech and id, such as 'coach.n 3'.")
        usage = Usage.from_tokens(sentence.split(" "), parse_index(index), match["lemma"])
        return _UsageRow(usage, parse_score(rating), match["lemma_key"], match["instance_id"])
