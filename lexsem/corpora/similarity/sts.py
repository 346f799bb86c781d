"""The STS Benchmark: how similar two sentences are, from 0 to 5."""

from collections.abc import Iterator
from pathlib import Path

from lexsem.corpora.ledger import Ledger
from lexsem.corpora.lines import find_split_files, parse_score, read_lines
from lexsem.records import Split, Usage, UsagePair

_SPLIT_FILES: dict[Split, str] = {"train": "sts-train.csv", "validation": "sts-dev.csv", "test": "sts-test.csv"}


def read_sts(path: Path, ledger: Ledger) -> Iterator[UsagePair]:
    """Yields the pairs of each split file in `path`. The files are tab-separated despite their `.csv` suffix."""
    for split, file in find_split_files(path, _SPLIT_FILES).items():
        for line in read_lines(file):
            ledger.read += 1
            # Some rows end with the attributions of their sentences.
            _genre, source, year, number, score, first, second = line.fields(7, ignore_extra=True)
            pair_id = f"{source}.{year}.{number}"
            with line.located():
                pair = UsagePair(Usage.whole(first), Usage.whole(second), parse_score(score), pair_id, split)
            yield pair
