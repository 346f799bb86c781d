"""A user's dictionary: a table with one sense per row."""

from collections.abc import Iterator, Mapping
from pathlib import Path

from lexsem.corpora.dictionaries.examples import EXAMPLE_COLUMNS, parse_examples
from lexsem.corpora.ledger import Ledger
from lexsem.corpora.tables import read_table
from lexsem.records import Entry

_OPTIONAL_COLUMNS = (*EXAMPLE_COLUMNS, "pos", "split", "id")


def read_dictionary(
    path: str | Path,
    ledger: Ledger,
    columns: Mapping[str, str | None] | None = None,
    language: str | None = None,
    encoding: str = "utf-8",
) -> Iterator[Entry]:
    """Yields an entry for each row that has a word and a gloss.

    Args:
        path: A table with the columns `word` and `gloss`. `pos`, `split`, `id` and `EXAMPLE_COLUMNS` are optional.
        ledger: Counts the rows, and the repaired and rejected targets.
        columns: The table's header for each column whose name differs.
        language: The normalised code of the language in which targets are checked against their word.
        encoding: The encoding of a text file.
    """
    for row in read_table(
        path, ledger, columns, required=("word", "gloss"), optional=_OPTIONAL_COLUMNS, encoding=encoding
    ):
        word, gloss = row.get_text("word"), row.get_text("gloss")
        if not word or not gloss:
            ledger.drop("empty gloss" if word else "empty word")
            continue
        examples = parse_examples(row, ledger, language)
        yield Entry(word, gloss, examples, row.get_text("pos") or None, row.parse_split(), row.get_text("id") or None)
