"""Parsing of the target in a table row, which is given by offsets, a token index, marks or the word itself."""

import re
import unicodedata

from lexsem.corpora.inflections import FormMatch, match_form
from lexsem.corpora.ledger import Ledger
from lexsem.corpora.tables import Row
from lexsem.corpora.targets import NO_TARGET, resolve_target, splits_word
from lexsem.corpora.wordforms import normalize_word
from lexsem.corpora.wordlists import parse_list_literal
from lexsem.errors import InputError, abbreviate_text
from lexsem.records import Usage
from lexsem.usage import Span, parse_marks

# `offsets` holds both ends. The last two are its names in AXOLOTL and DWUG.
OFFSET_COLUMNS = ("start", "end", "offsets", "indices_target_token", "indexes_target_token")
TARGET_COLUMNS = (*OFFSET_COLUMNS, "index", "word", "lemma")

_TOKEN = re.compile(r"\S+")
_SPAN = re.compile(r"[\[(]*+(\d{1,9})\s*+[:,–-]\s*+(\d{1,9})[\])]*+")
_OFFSET_ADVICE = "Offsets count characters from 0, and end is one past the last."


class UnusableRowError(Exception):
    """A well-formed row that yields no record. The message is the reason to count in the ledger."""


def parse_target(row: Row, side: str, ledger: Ledger, language: str | None) -> Usage | None:
    """Reads the target of one text of a row, and checks it against the row's lemma or word.

    Args:
        row: A row with the column `text` and any of `TARGET_COLUMNS`.
        side: The suffix of the column names: "1" or "2" in a pair, else "".
        ledger: Counts repaired targets.
        language: The normalized language code, or None.

    Returns:
        The usage, or None if the row specifies no target.

    Raises:
        UnusableRowError: The target is not a form of the lemma, and the text has none.
        InputError: The target is malformed or ambiguous.
    """
    word, lemma = get_shared_cell(row, "word", side), get_shared_cell(row, "lemma", side)
    text, spans = row.get_raw_text("text" + side), parse_offsets(row, side)
    index = row.parse_index("index" + side) if not spans and row.get_text("index" + side) else None
    is_marked = not spans and index is None
    with row.locate_errors():
        if index is not None:
            spans = [_find_token(text, index, word)]
        elif is_marked:
            text, spans = _parse_marked_text(row.get_text("text" + side), lemma or word, language)
        if not spans:
            return Usage(text, *_find_only_occurrence(text, word), lemma) if word else None
        # With offsets, a `word` that equals the span is its surface form. Any other `word` is its lemma.
        is_surface_form = not is_marked and word and spans[0][1] <= len(text) and _is_span_of_word(text, spans[0], word)
        if is_surface_form or not (headword := lemma or word):
            return _build_unchecked_usage(text, spans, lemma, ledger, is_marked=is_marked)
    if usage := resolve_target(text, spans, headword, ledger, language):
        return usage
    raise UnusableRowError(NO_TARGET)


def parse_offsets(row: Row, side: str = "") -> list[Span]:
    """Returns the spans in the row's `OFFSET_COLUMNS` with the suffix `side`, or none if these are empty."""
    start_column, end_column, *span_columns = (column + side for column in OFFSET_COLUMNS)
    start_cell, end_cell = row.get_text(start_column), row.get_text(end_column)
    # `start` may hold both ends, and `end` may then be mapped to the same column.
    if (start_cell or end_cell) and not (_SPAN.match(start_cell) and end_cell in ("", start_cell)):
        return [(row.parse_index(start_column), row.parse_index(end_column))]
    for column in (start_column, *span_columns):
        # A list cell holds the two ends, and a semicolon separates the parts of a discontinuous target.
        if cell := ":".join(row.get_texts(column)):
            matches = [_SPAN.fullmatch(part.strip()) for part in cell.split(";")]
            if not all(matches):
                raise row.make_error(
                    f"{column} is {abbreviate_text(cell)}, not start:end as in 18:23. {_OFFSET_ADVICE}"
                )
            return [(int(match[1]), int(match[2])) for match in matches if match]
    return []


def get_shared_cell(row: Row, column: str, side: str) -> str | None:
    """Returns the cell of `column` for one side of a pair, else the cell that serves both sides, else None."""
    return row.get_text(column + side) or row.get_text(column) or None


def find_word_spans(text: str, word: str) -> list[Span]:
    """Returns the spans of `word` as a whole word, in any case, with its accents composed or not."""
    forms = "|".join(map(re.escape, (word, unicodedata.normalize("NFD", word))))
    # "C" is not a word of "C++" or "C#".
    matches = re.finditer(rf"(?=({forms})(?!\+\+|[+#](?!\w)))", text, re.IGNORECASE)
    return [match.span(1) for match in matches if not splits_word(text, match.span(1))]


def _is_span_of_word(text: str, span: Span, word: str) -> bool:
    return normalize_word(text[slice(*span)]) == normalize_word(word)


def _parse_marked_text(cell: str, headword: str | None, language: str | None) -> tuple[str, list[Span]]:
    """Returns the text without marks, and their spans. Of several marks, at most one may be a form of `headword`."""
    if parse_list_literal(cell):
        raise InputError(f"the text {abbreviate_text(cell)} is a list. Put each usage in a separate row.")
    text, spans = parse_marks(cell)
    if len(spans) > 1 and (
        not headword
        or sum(match_form(text[slice(*span)], headword, language) is FormMatch.CERTAIN for span in spans) > 1
    ):
        raise InputError(f"{abbreviate_text(cell)} has {len(spans)} marked words: mark exactly one, as in [[word]].")
    return text, spans


def _build_unchecked_usage(
    text: str, spans: list[Span], lemma: str | None, ledger: Ledger, *, is_marked: bool
) -> Usage:
    """Returns a usage without checking it against `lemma`. Several spans are merged into one that covers all."""
    usage = Usage(text, min(start for start, _ in spans), max(end for _, end in spans), lemma)
    if not is_marked and usage.word != usage.word.strip():
        raise InputError(f"{usage} is {abbreviate_text(usage.word)}, with a space at its edge. {_OFFSET_ADVICE}")
    ledger.note("target is part of a longer word", splits_word(text, (usage.start, usage.end)))
    return usage


def _find_token(text: str, index: int, word: str | None) -> Span:
    tokens = [token.span() for token in _TOKEN.finditer(text)]
    if index >= len(tokens):
        raise InputError(
            f"there is no token {index} in {abbreviate_text(text)}: its tokens are 0 to {len(tokens) - 1}."
        )
    start, end = tokens[index]
    # `word` narrows the token "bank," to "bank", or extends the target over several tokens.
    return next(
        (span for span in (find_word_spans(text, word) if word else ()) if start <= span[0] < end), (start, end)
    )


def _find_only_occurrence(text: str, word: str) -> Span:
    spans = find_word_spans(text, word)
    if len(spans) != 1:
        raise InputError(
            f"{abbreviate_text(word)} occurs {len(spans)} times as a whole word in {abbreviate_text(text)}. "
            "Mark the target as in [[word]], or give its offsets."
        )
    return spans[0]
