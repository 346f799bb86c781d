"""Parsing of the examples in a row of a user's dictionary."""

from lexsem.corpora.ledger import Ledger
from lexsem.corpora.tables import Row
from lexsem.corpora.target_columns import OFFSET_COLUMNS, parse_offsets
from lexsem.corpora.targets import resolve_target
from lexsem.corpora.wordforms import find_headword
from lexsem.corpora.wordlists import parse_text_list
from lexsem.records import Usage
from lexsem.usage import parse_marks

_TEXT_COLUMNS = ("example", "examples")
EXAMPLE_COLUMNS = (*_TEXT_COLUMNS, *OFFSET_COLUMNS)


def parse_examples(row: Row, ledger: Ledger, language: str | None = None) -> tuple[str | Usage, ...]:
    """Reads the examples of a row, and checks their marks or offsets against its `word`.

    Args:
        row: A row with the column `word` and any of `EXAMPLE_COLUMNS`.
        ledger: Counts repaired and rejected targets.
        language: The normalised language code, or None.

    Returns:
        A usage for each example with a valid target, and the text without marks for each other example.
    """
    cells = [(column, text) for column in _TEXT_COLUMNS for text in parse_text_list(row, column)]
    if cells and (offsets := parse_offsets(row)):
        column, text = cells[0]
        if len(cells) > 1:
            raise row.make_error(f"the row has offsets and {len(cells)} examples. Put each example in a separate row.")
        # Offsets are relative to the unstripped cell.
        is_plain_cell = not isinstance(row.cells[column], list) and row.get_text(column) == text
        marked_texts = [(row.get_raw_text(column) if is_plain_cell else text, offsets)]
    else:
        marked_texts = [parse_marks(text) for _, text in cells]
    examples = []
    for text, spans in marked_texts:
        usage = resolve_target(text, spans, row.get_text("word"), ledger, language) if spans else None
        ledger.note("examples whose target is not a form of the word", bool(spans and not usage))
        examples.append(usage or text)
    return tuple(examples)


def find_first_usage(row: Row, ledger: Ledger, language: str | None = None) -> Usage | None:
    """Returns the usage of the row's `word` in the first of its `parse_examples` that has one, or None."""
    word = " ".join(row.get_text("word").split())
    usages = (
        example if isinstance(example, Usage) else find_headword(word, example, language)
        for example in parse_examples(row, ledger, language)
    )
    return next((Usage(usage.text, usage.start, usage.end, word) for usage in usages if usage), None)
