"""SICK: how related two sentences are, from 1 to 5."""

from collections.abc import Iterator
from pathlib import Path

from lexsem.corpora.ledger import Ledger
from lexsem.corpora.lines import parse_score, read_tsv
from lexsem.errors import validate_choice
from lexsem.records import Split, Usage, UsagePair

_COLUMNS = ["pair_ID", "sentence_A", "sentence_B", "relatedness_score", "SemEval_set"]
_SPLITS: dict[str, Split] = {"TRAIN": "train", "TRIAL": "validation", "TEST": "test"}


def read_sick(path: Path, ledger: Ledger) -> Iterator[UsagePair]:
    """Yields the pairs in the splits of SemEval-2014. Its trial set is the validation split."""
    for line, row in read_tsv(path / "SICK.txt", _COLUMNS):
        ledger.read += 1
        pair_id, first, second, score, subset = (row[column] for column in _COLUMNS)
        with line.located():
            split = _SPLITS[validate_choice("set", subset, _SPLITS)]
            pair = UsagePair(Usage.whole(first), Usage.whole(second), parse_score(score), pair_id, split)
        yield pair
