"""SimLex-999: how similar, as opposed to related, two words are, from 0 to 10."""

from collections.abc import Iterator
from pathlib import Path

from lexsem.corpora.ledger import Ledger
from lexsem.corpora.lines import parse_score, read_tsv
from lexsem.records import Usage, UsagePair


def read_simlex(path: Path, ledger: Ledger) -> Iterator[UsagePair]:
    """Yields the word pairs of `SimLex-999.txt` in the directory `path`, labelled with their similarity."""
    for line, row in read_tsv(path / "SimLex-999.txt", ["word1", "word2", "SimLex999"]):
        ledger.read += 1
        with line.located():
            score = parse_score(row["SimLex999"])
            pair = UsagePair(Usage.whole(row["word1"]), Usage.whole(row["word2"]), score)
        yield pair
