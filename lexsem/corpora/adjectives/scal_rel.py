"""SCAL-REL: adjectives labelled as scalar or relational."""

from collections.abc import Iterator
from pathlib import Path

from lexsem.corpora.ledger import Ledger
from lexsem.corpora.lines import read_lines
from lexsem.errors import validate_choice
from lexsem.records import AnnotatedUsage, Split, Usage

_SPLITS: dict[str, Split] = {"train": "train", "dev": "validation", "test": "test"}


def read_scal_rel(path: Path, ledger: Ledger) -> Iterator[AnnotatedUsage]:
    """Yields each adjective without context, with its lower-cased label and its split."""
    for line in read_lines(path / "scal-rel_dataset.csv"):
        ledger.read += 1
        word, label, split = (field.strip() for field in line.fields(3))
        with line.located():
            yield AnnotatedUsage(
                Usage.whole(word), label=label.lower(), split=_SPLITS[validate_choice("split", split, _SPLITS)]
            )
