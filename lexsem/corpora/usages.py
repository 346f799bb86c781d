"""Readers for users' tables of usages and usage pairs."""

from collections.abc import Iterator, Mapping

from lexsem.corpora.ledger import Ledger
from lexsem.corpora.tables import Row, Source, read_table
from lexsem.corpora.target_columns import (
    TARGET_COLUMNS,
    UnusableRowError,
    find_word_spans,
    get_shared_cell,
    parse_target,
)
from lexsem.corpora.wordlists import parse_counted_words
from lexsem.errors import InputError, abbreviate_text
from lexsem.records import AnnotatedUsage, Usage, UsagePair

USAGE_REQUIRED_COLUMNS = ("text",)
USAGE_OPTIONAL_COLUMNS = (*TARGET_COLUMNS, "pos", "substitutes", "label", "split", "id", "group", "period")
PAIR_REQUIRED_COLUMNS = ("text1", "text2")
PAIR_OPTIONAL_COLUMNS = (
    *(name + side for side in "12" for name in TARGET_COLUMNS),
    "word",
    "lemma",
    "id",
    "split",
    "modifier",
    "fold",
    "kind",
)
_BINARY_LABELS = {
    **dict.fromkeys(("t", "true", "yes", "same"), 1.0),
    **dict.fromkeys(("f", "false", "no", "different"), 0.0),
}


def read_usages(
    path: Source,
    ledger: Ledger,
    columns: Mapping[str, str | None] | None = None,
    whole: bool = False,
    language: str | None = None,
    encoding: str = "utf-8",
) -> Iterator[AnnotatedUsage]:
    """Yields the usage in each row of a table, and counts the rows that have none in `ledger`.

    `path`, `columns` and `encoding` are passed to `read_table`, and `whole` and `language` to `parse_usage`.
    """
    for row in read_table(
        path, ledger, columns, required=USAGE_REQUIRED_COLUMNS, optional=USAGE_OPTIONAL_COLUMNS, encoding=encoding
    ):
        try:
            yield parse_usage(row, ledger, language, whole=whole)
        except UnusableRowError as reason:
            ledger.drop(str(reason))


def read_pairs(
    path: Source,
    ledger: Ledger,
    columns: Mapping[str, str | None] | None = None,
    whole: bool = False,
    labelled: bool = True,
    language: str | None = None,
    encoding: str = "utf-8",
) -> Iterator[UsagePair]:
    """Yields the pair in each row of a table, and counts the rows that have none in `ledger`.

    `path`, `columns` and `encoding` are passed to `read_table`, and `whole`, `labelled` and `language` to `parse_pair`.
    """
    required = (*PAIR_REQUIRED_COLUMNS, *["label"] * labelled)
    for row in read_table(path, ledger, columns, required=required, optional=PAIR_OPTIONAL_COLUMNS, encoding=encoding):
        try:
            yield parse_pair(row, ledger, language, whole=whole, labelled=labelled)
        except UnusableRowError as reason:
            ledger.drop(str(reason))


def parse_usage(row: Row, ledger: Ledger, language: str | None = None, *, whole: bool = False) -> AnnotatedUsage:
    """Converts a row to a usage, whose target is given by offsets, `index`, marks or `word`.

    Args:
        row: A row read with `USAGE_REQUIRED_COLUMNS` and `USAGE_OPTIONAL_COLUMNS`.
        ledger: Counts repaired targets.
        language: The normalized language code, or None.
        whole: Whether the entire text is the target if the row specifies none.

    Raises:
        UnusableRowError: The text is empty, or has no form of its lemma.
    """
    if not row.get_text("text"):
        raise UnusableRowError("empty text")
    usage, label = _parse_side(row, "", ledger, language, whole), row.get_text("label") or None
    counted_substitutes = parse_counted_words(row, "substitutes")
    weights = (
        tuple(count for _, count in counted_substitutes) if any(count != 1 for _, count in counted_substitutes) else ()
    )
    substitutes, split = (
        tuple(word for word, _ in counted_substitutes),
        row.parse_split() if label or counted_substitutes else None,
    )
    pos, row_id, group = row.get_text("pos"), row.get_text("id"), row.get_text("group") or row.get_text("period")
    return AnnotatedUsage(usage, pos or None, substitutes, label, split, weights, row_id or None, group or None)


def parse_pair(
    row: Row, ledger: Ledger, language: str | None = None, *, whole: bool = False, labelled: bool = True
) -> UsagePair:
    """Converts a row to a pair of usages, each read as in `parse_usage`.

    Args:
        row: A row read with `PAIR_REQUIRED_COLUMNS` and `PAIR_OPTIONAL_COLUMNS`, and `label` if `labelled`.
        ledger: Counts repaired targets.
        language: The normalized language code, or None.
        whole: Whether each entire text, a word or a sentence, is the target.
        labelled: Whether to read `label`. If not, the label is 0.

    Raises:
        UnusableRowError: A text or the label is empty, or a text has no form of its lemma.
    """
    if not (row.get_text("text1") and row.get_text("text2")):
        raise UnusableRowError("empty text")
    if labelled and not row.get_text("label"):
        raise UnusableRowError("empty label")
    first, second = (
        _parse_whole_text(row, side) if whole else _parse_side(row, side, ledger, language) for side in "12"
    )
    with row.locate_errors():
        modifier = _find_modifier(second, row.get_text("modifier")) if row.get_text("modifier") else None
    fold = row.parse_index("fold") if row.get_text("fold") else None
    kind = row.get_text("kind").lower() or None
    label = _parse_label(row) if labelled else 0
    return UsagePair(first, second, label, row.get_text("id") or None, row.parse_split(), modifier, fold, kind)


def _find_modifier(target: Usage, word: str) -> Usage:
    """Returns the occurrence of `word` that is nearest to `target`."""
    spans = [span for span in find_word_spans(target.text, word) if span != (target.start, target.end)]
    if not spans:
        raise InputError(f"the modifier {abbreviate_text(word)} is not a word of {abbreviate_text(target.text)}.")
    return Usage(target.text, *min(spans, key=lambda span: max(span[0] - target.end, target.start - span[1])))


def _parse_label(row: Row) -> float:
    binary_label = _BINARY_LABELS.get(row.get_text("label").lower())
    expected = "a number, T/F, true/false, yes/no or same/different"
    return row.parse_number("label", expected) if binary_label is None else binary_label


def _parse_whole_text(row: Row, side: str) -> Usage:
    return Usage.whole(row.get_text("text" + side), get_shared_cell(row, "lemma", side))


def _parse_side(row: Row, side: str, ledger: Ledger, language: str | None, whole: bool = False) -> Usage:
    if usage := parse_target(row, side, ledger, language):
        return usage
    if whole:
        return _parse_whole_text(row, side)
    raise row.make_error(
        f"text{side} has no target. Mark it as in [[word]], or give the columns start{side} and end{side}, "
        f"index{side} or word (under another header: data.columns.word=NAME)."
    )
