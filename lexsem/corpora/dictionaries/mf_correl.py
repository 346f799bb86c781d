"""The samples of definitions used in Mickus (2022), section 3.5."""

import csv
from collections.abc import Iterator
from pathlib import Path

from lexsem.corpora.ledger import Ledger
from lexsem.corpora.lines import decode_lines
from lexsem.records import Entry, EntrySample


def read_mf_correl(path: Path, ledger: Ledger) -> Iterator[EntrySample]:
    """Yields a sample for each file: first those with one sense per word, then those with paraphrases."""
    for subdirectory, has_paraphrases in (("base", False), ("paraphrase", True)):
        for file in sorted((path / "exp2/csv" / subdirectory).glob("run-*.csv")):
            entries = tuple(Entry(word, gloss) for word, gloss in csv.reader(decode_lines(file, newline="")))
            ledger.read += len(entries)
            yield EntrySample(entries, has_paraphrases)
