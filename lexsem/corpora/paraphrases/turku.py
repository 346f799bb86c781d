"""The Turku Paraphrase Corpus, in Finnish."""

from collections.abc import Iterator
from pathlib import Path

from lexsem.corpora.ledger import Ledger
from lexsem.corpora.tables import read_table
from lexsem.errors import validate_choice
from lexsem.records import Usage, UsagePair

# 1 is unrelated, 2 related, 3 a paraphrase in context, and 4 a paraphrase in any context. Flags may follow the digit.
_LABELS = {"1": 0.0, "2": 0.0, "3": 1.0, "4": 1.0}


def read_turku(path: Path, ledger: Ledger) -> Iterator[UsagePair]:
    """Yields the pairs of the JSON file `path`, or of `opus-pb-dev.json` if `path` is a directory."""
    file = path / "opus-pb-dev.json" if path.is_dir() else path
    for row in read_table(file, ledger, required=("txt1", "txt2", "label")):
        first, second, grade = row.get_text("txt1"), row.get_text("txt2"), row.get_text("label")[:1]
        with row.locate_errors():
            pair = UsagePair(Usage.whole(first), Usage.whole(second), _LABELS[validate_choice("label", grade, _LABELS)])
        yield pair
