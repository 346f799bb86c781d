"""The definitions of Kabiri and Cook (2020): word, part of speech, source and tokenised gloss."""

from collections.abc import Iterator
from pathlib import Path

from lexsem.corpora.dictionaries.ishiwatari import parse_sense_line
from lexsem.corpora.ledger import Ledger
from lexsem.corpora.lines import find_split_files, read_lines
from lexsem.records import Entry, Split

_SPLIT_FILES: dict[Split, str] = {"train": "train.txt", "validation": "valid.txt", "test": "test.txt"}


def read_kabiri(path: Path, ledger: Ledger, encoding: str = "utf-8") -> Iterator[Entry]:
    """Yields the entries, none of which has examples. An entry's id is its split and its line number.

    Args:
        path: A directory with at least one of `train.txt`, `valid.txt` and `test.txt`, or with these in `Omega`.
        ledger: Counts the lines.
        encoding: The encoding of the files.
    """
    directory = path / "Omega" if (path / "Omega").is_dir() else path
    for split, file in find_split_files(directory, _SPLIT_FILES).items():
        for line in read_lines(file, encoding, ledger):
            ledger.read += 1
            key, pos, gloss = parse_sense_line(line)
            if (word := key.replace("_", " ").strip()) and gloss:
                yield Entry(word, gloss, pos=pos, split=split, id=f"{split}-{line.number}")
            else:
                ledger.drop("empty gloss" if word else "empty word")
