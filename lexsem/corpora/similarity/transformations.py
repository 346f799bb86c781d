"""A user's table of sentences and their transformations."""

from collections.abc import Iterator, Mapping
from pathlib import Path

from lexsem.corpora.ledger import Ledger
from lexsem.corpora.tables import read_table
from lexsem.records import Usage, UsagePair


def read_transformations(
    path: str | Path, ledger: Ledger, columns: Mapping[str, str | None] | None = None, encoding: str = "utf-8"
) -> Iterator[UsagePair]:
    """Yields a pair with the placeholder label 0 for each row that has both texts.

    Args:
        path: A table with the columns `text1` and `text2`. `kind`, the name of the transformation, and `id` are
            optional.
        ledger: Counts the rows.
        columns: The table's header for each column whose name differs.
        encoding: The encoding of a text file.
    """
    for row in read_table(
        path, ledger, columns, required=("text1", "text2"), optional=("kind", "id"), encoding=encoding
    ):
        if row.get_text("text1") and row.get_text("text2"):
            yield UsagePair(
                Usage.whole(row.get_text("text1")),
                Usage.whole(row.get_text("text2")),
                0,
                row.get_text("id") or None,
                kind=row.get_text("kind") or None,
            )
        else:
            ledger.drop("empty text")
