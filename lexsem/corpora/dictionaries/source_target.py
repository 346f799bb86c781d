"""Line-aligned files: `.src` has `word [SEP] example`, and `.tgt` the gloss, as in Kong et al. (2022)."""

from collections.abc import Iterator
from pathlib import Path

from lexsem.corpora.ledger import Ledger
from lexsem.corpora.lines import read_aligned_lines
from lexsem.errors import InputError, abbreviate_text
from lexsem.records import Entry, Split

_SEPARATOR = "[SEP]"


def read_source_target_split(
    source_file: Path, target_file: Path, split: Split, ledger: Ledger, encoding: str = "utf-8"
) -> Iterator[Entry]:
    """Yields an entry for each line. Its id is the split and the line number.

    Args:
        source_file: Lines of `word [SEP] example`. The example may be empty.
        target_file: The gloss of each line.
        split: The split of the entries.
        ledger: Counts the lines.
        encoding: The encoding of the files.
    """
    for source, target in read_aligned_lines(source_file, target_file, encoding, ledger):
        word, separator, example = (part.strip() for part in source.text.partition(_SEPARATOR))
        if not separator:
            with source.located():
                raise InputError(f"Expected 'word {_SEPARATOR} example', found {abbreviate_text(source.text)}.")
        if word and (gloss := target.text.strip()):
            yield Entry(word, gloss, (example,) if example else (), split=split, id=f"{split}-{source.number}")
        else:
            ledger.drop("empty gloss" if word else "empty word")
