"""MEN: how related two words are, from 0 to 50."""

from collections.abc import Iterator
from pathlib import Path

from lexsem.corpora.ledger import Ledger
from lexsem.corpora.lines import parse_score, read_lines
from lexsem.records import Usage, UsagePair

_HEADER = ["word1", "word2", "score"]


def read_men(path: Path, ledger: Ledger) -> Iterator[UsagePair]:
    """Yields all the pairs of the natural-form file, whose header line is optional."""
    for line in read_lines(path / "MEN_dataset_natural_form_full"):
        first, second, score = fields = line.fields(3, separator=None)
        if fields == _HEADER:
            continue
        ledger.read += 1
        with line.located():
            pair = UsagePair(Usage.whole(first), Usage.whole(second), parse_score(score))
        yield pair
