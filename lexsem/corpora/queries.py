"""The input rows of `predict` and `embed`. Each row yields a model input, or the reason that it has none."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

from lexsem.corpora import usages
from lexsem.corpora.dictionaries.examples import EXAMPLE_COLUMNS, find_first_usage
from lexsem.corpora.ledger import Ledger
from lexsem.corpora.tables import Row, Source
from lexsem.corpora.tables.columns import Columns
from lexsem.corpora.tables.reader import REPEATED_HEADER, get_unusable_reason, scan_table
from lexsem.corpora.target_columns import UnusableRowError
from lexsem.corpora.usages import parse_pair, parse_usage
from lexsem.errors import InputError
from lexsem.records import Usage, UsagePair

type GroupKey = tuple[str, str]  # a word, and a value of the column `group`

NO_VECTOR = "no vector"

# Columns that only training and studies read. Here they are passed through, so any value is valid.
_ANNOTATION_COLUMNS = {"substitutes", "label", "split", "group", "period", "fold", "kind"}


@dataclass(frozen=True, slots=True)
class Query[Item]:
    """An input row with its model input `item`, or if that is None, with the reason in `status`.

    Queries with the same `group_key`, unless it is None, get one prediction from all of their items.
    """

    row: Row
    item: Item | None
    status: str | None = None
    group_key: GroupKey | None = None


@dataclass(frozen=True)
class QuerySchema[Item]:
    """The logical columns that one kind of model reads, and the functions that parse a row's input and group key."""

    required: Sequence[str]
    optional: Sequence[str]
    parse_row: Callable[[Row, Ledger], Item]
    parse_group_key: Callable[[Row], GroupKey | None] = lambda _: None


def read_queries[Item](
    source: Source, ledger: Ledger, schema: QuerySchema[Item], columns: Mapping[str, str], encoding: str = "utf-8"
) -> Iterator[Query[Item]]:
    """Yields one query for each row of `source`, in order.

    Args:
        source: A table, a plain list without a header, or the cells of one row.
        ledger: Counts the lines that are not rows, such as a title, as dropped.
        schema: The columns to read.
        columns: The user's header for each logical column whose name differs.
        encoding: The encoding of a text format.

    Raises:
        InputError: A row is malformed, or `source` has no rows.
    """
    expected_columns = Columns(
        schema.required, schema.optional, columns, allow_plain_list=True, allow_unnamed_values=True
    )
    row = None
    for row in scan_table(source, ledger, expected_columns, encoding):
        try:
            query = _parse_query(row, ledger, schema, get_unusable_reason(row, expected_columns))
        except UnusableRowError as reason:
            query = Query(row, None, str(reason))
        yield query
    if row is None:
        raise InputError(f"{source} has no rows of data.")
    ledger.note("list without a header, read as the column " + schema.required[0], _is_plain_list(source, row))


def _is_plain_list(source: Source, row: Row) -> bool:
    return not row.origin.has_header and not isinstance(source, Mapping)


def _parse_query[Item](row: Row, ledger: Ledger, schema: QuerySchema[Item], status: str | None) -> Query[Item]:
    if status == REPEATED_HEADER and sum(map(bool, row.header)) == 1:
        # In a one-column table, a cell that equals the header, such as "word", is a valid item.
        with suppress(InputError):
            return Query(row, schema.parse_row(row, ledger))
    if status:
        return Query(row, None, status)
    return Query(row, schema.parse_row(row, ledger), group_key=schema.parse_group_key(row))


def build_headword_schema(language: str | None) -> QuerySchema[Usage]:
    """Returns the schema of words to define: each in its example if that contains it, and otherwise alone."""
    return QuerySchema(("word",), (*EXAMPLE_COLUMNS, "id"), partial(_parse_headword, language=language))


def build_grouped_headword_schema(language: str | None) -> QuerySchema[Usage]:
    """Returns the schema of words to define, in which the rows of one `word` with one `group` value form a group."""
    schema = build_headword_schema(language)
    return replace(schema, optional=(*schema.optional, "group"), parse_group_key=_parse_group_key)


def build_description_schema() -> QuerySchema[str]:
    """Returns the schema of descriptions to look up in a reverse dictionary."""
    return QuerySchema(("description",), ("id",), lambda row, _: _parse_phrase(row, "description"))


def build_usage_schema(language: str | None, whole: bool = False) -> QuerySchema[Usage]:
    """Returns the schema of usages. With `whole`, the default target is the entire text."""
    return QuerySchema(
        usages.USAGE_REQUIRED_COLUMNS,
        _exclude_annotations(usages.USAGE_OPTIONAL_COLUMNS),
        lambda row, ledger: parse_usage(row, ledger, language, whole=whole).usage,
    )


def build_pair_schema(language: str | None) -> QuerySchema[UsagePair]:
    """Returns the schema of unlabelled pairs of usages."""
    optional = _exclude_annotations(usages.PAIR_OPTIONAL_COLUMNS)
    return QuerySchema(usages.PAIR_REQUIRED_COLUMNS, optional, partial(parse_pair, language=language, labelled=False))


def _exclude_annotations(columns: Iterable[str]) -> list[str]:
    return [column for column in columns if column not in _ANNOTATION_COLUMNS]


def _parse_phrase(row: Row, column: str) -> str:
    if phrase := " ".join(row.get_text(column).split()):
        return phrase
    raise UnusableRowError(f"empty {column}")


def _parse_group_key(row: Row) -> GroupKey | None:
    cell = row.cells.get("group")
    # `get_text` rejects dates and lists, which are valid group values.
    value = row.get_text("group") if isinstance(cell, str | int | float | None) else str(cell)
    return (_parse_phrase(row, "word"), value) if value else None


def _parse_headword(row: Row, ledger: Ledger, language: str | None) -> Usage:
    word = _parse_phrase(row, "word")
    usage = find_first_usage(row, ledger, language)
    if not usage and (row.get_texts("example") or row.get_texts("examples")):
        ledger.note("words defined without their example, which does not hold them")
    return usage or Usage.whole(word, word)
