"""CoSimLex (SemEval-2020 Task 3): how similar two words are within each of two contexts, from 0 to 10."""

from collections.abc import Iterator
from dataclasses import replace
from difflib import SequenceMatcher
from pathlib import Path

from lexsem.corpora.ledger import Ledger
from lexsem.corpora.lines import parse_score, read_tsv
from lexsem.corpora.targets import check_published_usage
from lexsem.errors import InputError, validate_choice
from lexsem.records import Usage, UsagePair

LANGUAGES = ("en", "fi", "hr", "sl")

_CONTEXT_NUMBERS = (1, 2)
_COLUMNS = [
    f"{stem}{number}"
    for stem in ("word", "context", "sim", "word1_context", "word2_context")
    for number in _CONTEXT_NUMBERS
]


def read_cosimlex(path: Path, ledger: Ledger, language: str) -> Iterator[UsagePair]:
    """Yields two consecutive pairs with the same id for each row, one per context. `ledger` counts the pairs."""
    file = path / f"cosimlex_{validate_choice('language', language, LANGUAGES)}.csv"
    for index, (line, row) in enumerate(read_tsv(file, _COLUMNS)):
        for context_number in _CONTEXT_NUMBERS:
            ledger.read += 1
            with line.located():
                first, second = (
                    check_published_usage(usage, ledger, language)
                    for usage in _parse_usages(row, context_number, ledger)
                )
                rating = parse_score(row[f"sim{context_number}"])
            yield UsagePair(first, second, rating, f"{language}.{index}")


def _parse_usages(row: dict[str, str], context_number: int, ledger: Ledger) -> tuple[Usage, Usage]:
    """Returns the usages of `word1` and `word2`. They occur in either order, so their inflected forms identify them."""
    forms = [row[f"word1_context{context_number}"], row[f"word2_context{context_number}"]]
    usages = Usage.from_all_marks(row[f"context{context_number}"])
    marked_words = [usage.word for usage in usages]
    if sorted(marked_words) != sorted(forms):
        raise InputError(f"Context {context_number} must mark {forms} with <strong>, but it marks {marked_words}.")
    first, second = usages if marked_words == forms else reversed(usages)
    word1, word2 = row["word1"], row["word2"]
    # The published file has two contexts whose forms are in each other's columns.
    if _is_closer(first.word, word2, than=word1) and _is_closer(second.word, word1, than=word2):
        ledger.note("inflected forms swapped back")
        first, second = second, first
    return replace(first, lemma=word1), replace(second, lemma=word2)


def _is_closer(form: str, lemma: str, *, than: str) -> bool:
    return SequenceMatcher(a=form, b=lemma).ratio() > SequenceMatcher(a=form, b=than).ratio()
