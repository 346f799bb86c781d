"""The definitions of Noraset et al. (2017): word, part of speech, source and tokenised gloss."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Literal

from lexsem.corpora.ledger import Ledger
from lexsem.corpora.lines import find_split_files, read_lines
from lexsem.errors import validate_choice
from lexsem.records import Entry, Split

type DefinitionSource = Literal["gcide", "wordnet"]

_SPLIT_FILES: dict[Split, str] = {"train": "train.txt", "validation": "valid.txt", "test": "test.txt"}

# The letters of WordNet and the abbreviations of GCIDE, such as "v. t." and "p. a." (participial adjective).
_TAG_PATTERN_BY_POS = {
    "noun": re.compile(r"(prop\. )?n\b"),
    "verb": re.compile(r"(v|imp|p\. (p|pr))\b"),
    "adjective": re.compile(r"(a|s|adj|p\. a)\b"),
    "adverb": re.compile(r"(r|adv)\b"),
    "preposition": re.compile(r"prep\b"),
    "pronoun": re.compile(r"pron\b"),
    "conjunction": re.compile(r"conj\b"),
    "interjection": re.compile(r"interj\b"),
}


def read_noraset(
    path: Path, ledger: Ledger, source: DefinitionSource | None = None, encoding: str = "utf-8"
) -> Iterator[Entry]:
    """Yields the entries, none of which has examples.

    Args:
        path: A directory with at least one of `train.txt`, `valid.txt` and `test.txt`.
        ledger: Counts the lines.
        source: The dictionary whose entries are read, or None for both.
        encoding: The encoding of the files.
    """
    for split, file in find_split_files(path, _SPLIT_FILES).items():
        for line in read_lines(file, encoding, ledger):
            ledger.read += 1
            word, tag, row_source, gloss = (field.strip() for field in line.fields(4))
            if source and row_source != validate_choice("data.source", source, DefinitionSource):
                ledger.drop(f"not from {source}")
            elif word and gloss:
                pos = next((name for name, pattern in _TAG_PATTERN_BY_POS.items() if pattern.match(tag)), None)
                yield Entry(word, gloss, pos=pos, split=split)
            else:
                ledger.drop("no definition" if word else "no headword")
