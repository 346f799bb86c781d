"""Cloze queries for a noun's property or its quantifier (Garí Soler 2021, 9.3), and a user's table of queries."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from pathlib import Path

from lexsem.corpora.ledger import Ledger
from lexsem.corpora.lines import read_lines
from lexsem.corpora.tables import read_table
from lexsem.corpora.wordlists import parse_word_list
from lexsem.records import AnnotatedUsage, Usage

QUANTIFIERS_BY_TEMPLATE = {"quantifiers, set A": ("all", "most"), "quantifiers, set B": ("some",)}

_MASK_TOKEN = "[MASK]"


def read_noun_cloze(path: Path, ledger: Ledger) -> Iterator[AnnotatedUsage]:
    """Yields the published queries. `label` is the name of the template, and `substitutes` are the correct answers."""
    properties_by_noun = defaultdict(list)
    for line in read_lines(path / "McRae_properties.gold"):
        noun, feature = line.fields(2)
        properties_by_noun[noun].append(feature.strip().removeprefix("is_"))
    query_directory = path / "cloze_queries"
    file_by_template = {
        file.stem.replace("_", " "): file for file in sorted(query_directory.glob("properties/queries/*.prop"))
    }
    file_by_template |= {
        name: query_directory / f"quantifiers/queries/Set{name[-1]}.mask.queries" for name in QUANTIFIERS_BY_TEMPLATE
    }
    for template, file in file_by_template.items():
        for line in read_lines(file):
            ledger.read += 1
            noun, query = (field.strip() for field in line.fields(2, "::"))
            with line.located():
                answers = QUANTIFIERS_BY_TEMPLATE.get(template) or tuple(properties_by_noun[noun])
                yield AnnotatedUsage(_parse_query(query), substitutes=answers, label=template, id=noun, group=noun)


def read_cloze_table(
    path: str | Path, ledger: Ledger, columns: Mapping[str, str | None] | None = None, encoding: str = "utf-8"
) -> Iterator[AnnotatedUsage]:
    """Yields a query for each row of a table.

    Args:
        path: A table with the columns `text`, which has one [MASK] or marked word, and `answers`. The columns
            `template` and `id` are optional.
        ledger: Counts the rows.
        columns: The table's header for each column whose name differs.
        encoding: The encoding of a text file.
    """
    for row in read_table(
        path, ledger, columns, required=("text", "answers"), optional=("template", "id"), encoding=encoding
    ):
        answers = tuple(parse_word_list(row, "answers"))
        with row.locate_errors():
            usage = _parse_query(row.get_text("text"))
        yield AnnotatedUsage(
            usage, substitutes=answers, label=row.get_text("template") or "all", id=row.get_text("id") or None
        )


def _parse_query(query: str) -> Usage:
    return Usage.from_marks(query.replace(_MASK_TOKEN, "[[what]]").replace(_MASK_TOKEN.lower(), "[[what]]"))
