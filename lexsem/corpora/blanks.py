"""Readers for distributional substitution: word pairs and human answers (Mickus 2022, Table 5.7)."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path

from lexsem.corpora.ledger import Ledger
from lexsem.corpora.tables import Row, read_table
from lexsem.corpora.wordlists import parse_text_list
from lexsem.errors import abbreviate_text
from lexsem.records import BLANK, Answer, Choice

_BLANK = re.compile(r"_{3,}")
_BOOLEAN_VALUES = dict.fromkeys(("yes", "true", "t", "1"), True) | dict.fromkeys(("no", "false", "f", "0"), False)


def read_word_pairs(path: str | Path, ledger: Ledger) -> Iterator[Choice]:
    """Yields the pairs of a table with the columns `target` and `distractor`, and optionally `kind` and `id`."""
    for row in read_table(path, ledger, required=("target", "distractor"), optional=("kind", "id")):
        yield Choice(*_parse_word_pair(row), row.get_text("kind") or "yours", id=row.get_text("id") or None)


def read_answers(
    path: str | Path, ledger: Ledger, columns: Mapping[str, str | None] | None = None, encoding: str = "utf-8"
) -> Iterator[Answer]:
    """Yields the answers in a table with the columns `target`, `distractor` and `contexts` (one context per line).

    A row has `correct` and `time`, or `rating`, or all three, in which case it yields two answers.
    """
    optional = ("correct", "time", "rating", "kind", "source", "id")
    for row in read_table(
        path, ledger, columns, required=("target", "distractor", "contexts"), optional=optional, encoding=encoding
    ):
        choice = Choice(
            *_parse_word_pair(row), row.get_text("kind") or "yours", _parse_contexts(row), id=row.get_text("id") or None
        )
        source = row.get_text("source") or None
        if row.get_text("rating"):
            yield Answer(choice, rating=row.parse_number("rating"), source=source)
        if not row.get_text("correct"):
            ledger.drop("without an answer", not row.get_text("rating"))
        elif (correct := _BOOLEAN_VALUES.get(row.get_text("correct").lower())) is None:
            raise row.make_error(
                f"correct is {abbreviate_text(row.get_text('correct'))}. Use yes or no, true or false, or 1 or 0."
            )
        elif (seconds := row.parse_number("time", "a number of seconds")) <= 0:
            raise row.make_error("time must be above 0 seconds.")
        else:
            yield Answer(choice, correct, seconds, source=source)


def _parse_word_pair(row: Row) -> tuple[str, str]:
    target, distractor = row.get_text("target"), row.get_text("distractor")
    if not target or not distractor or target == distractor:
        raise row.make_error("target and distractor must be two different words.")
    return target, distractor


def _parse_contexts(row: Row) -> tuple[str, ...]:
    lines = [line.strip() for text in parse_text_list(row, "contexts") for line in text.splitlines() if line.strip()]
    for line in lines or [""]:
        if not _BLANK.search(line):
            raise row.make_error(
                f"the context {abbreviate_text(line)} has no blank. Write {BLANK} instead of the target."
            )
    return tuple(_BLANK.sub(BLANK, line) for line in lines)
