"""The layout of Ishiwatari et al. (2019): `SPLIT.txt` has the senses, and `SPLIT.eg` the example of each line."""

from collections.abc import Iterator
from pathlib import Path

from lexsem.corpora.ledger import Ledger
from lexsem.corpora.lines import Line, read_aligned_lines
from lexsem.corpora.wordforms import get_word_class
from lexsem.errors import InputError
from lexsem.records import Entry, Split, Usage

_TARGET_PLACEHOLDER = "<TRG>"
_POS_PLACEHOLDER = "pos"  # The value of the field in the data sets that have no parts of speech.


def read_ishiwatari_split(
    sense_file: Path, example_file: Path, split: Split, ledger: Ledger, encoding: str = "utf-8"
) -> Iterator[Entry]:
    """Yields an entry for each line. Its id is the split and the line number, since sense keys are not unique.

    Args:
        sense_file: Tab-separated lines of a key such as `ice_cream%wiki.0`, a part of speech, a source and a gloss.
            Two more fields may follow, which are ignored.
        example_file: Tab-separated lines of the same key and an example, in which `<TRG>` may replace the word.
        split: The split of the entries.
        ledger: Counts the lines.
        encoding: The encoding of the files.
    """
    for sense_line, example_line in read_aligned_lines(sense_file, example_file, encoding, ledger):
        key, pos, gloss = parse_sense_line(sense_line)
        example_key, example = (field.strip() for field in example_line.fields(2))
        if example_key != key:
            with example_line.located():
                raise InputError(f"The key is {example_key!r}, but that of the same line of {sense_file} is {key!r}.")
        word = key.rsplit("%", 1)[0].replace("_", " ").strip()
        if word and gloss:
            examples = (_insert_target(word, example),) if example else ()
            yield Entry(word, gloss, examples, pos, split, f"{split}-{sense_line.number}")
        else:
            ledger.drop("empty gloss" if word else "empty word")


def parse_sense_line(line: Line) -> tuple[str, str | None, str]:
    """Returns the key, the part of speech if there is one, and the gloss in a line of `SPLIT.txt`."""
    # Any other count means that a field is missing or contains a tab, so the fourth may not be the whole gloss.
    field_count = 6 if line.text.rstrip().count("\t") > 3 else 4
    key, tag, _, gloss = (field.strip() for field in line.fields(field_count)[:4])
    return key, None if tag == _POS_PLACEHOLDER else get_word_class(tag), gloss


def _insert_target(word: str, example: str) -> str | Usage:
    """Returns the usage of `word` at the first `<TRG>`, or `example` unchanged if it has none."""
    start = example.find(_TARGET_PLACEHOLDER)
    return example if start < 0 else Usage(example.replace(_TARGET_PLACEHOLDER, word), start, start + len(word), word)
