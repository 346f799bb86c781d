"""Converts dictionary entries to the usages and glosses that a model trains on."""

import unicodedata
from collections.abc import Iterable, Iterator
from itertools import islice

from lexsem.corpora.ledger import Ledger
from lexsem.corpora.wordforms import find_headword
from lexsem.records import DefinedUsage, Entry, Usage

_MAX_HEADWORD_LENGTH = 200
_MAX_GLOSS_LENGTH = 2000
_HEADWORD_SEPARATOR = ": "


def make_defined_usages(
    entries: Iterable[Entry],
    ledger: Ledger,
    language: str | None = None,
    examples_per_sense: int = 1,
    require_example: bool = False,
    prefix_headword: bool = False,
) -> Iterator[DefinedUsage]:
    """Yields an item for each of a sense's first examples that contain its word, or one for the word alone.

    Args:
        entries: The senses.
        ledger: Counts the entries that are dropped: duplicates, and those with a very long gloss or headword.
        language: The language code by which inflections of a word are recognized in its examples.
        examples_per_sense: The maximum number of items for one sense.
        require_example: Whether a sense without such an example is dropped.
        prefix_headword: Whether a sense without such an example gets the input `word: first example`.
    """
    seen_keys: set[tuple[Usage, str, str | None]] = set()
    for entry in entries:
        if len(entry.gloss) > _MAX_GLOSS_LENGTH or len(entry.word) > _MAX_HEADWORD_LENGTH:
            ledger.drop(f"with a gloss over {_MAX_GLOSS_LENGTH} or a headword over {_MAX_HEADWORD_LENGTH} characters")
            continue
        word, gloss = _normalize_spacing(entry.word), _normalize_spacing(entry.gloss)
        matches = (
            example if isinstance(example, Usage) else find_headword(word, example, language)
            for example in entry.examples
        )
        usages = list(islice(filter(None, matches), examples_per_sense))
        if not usages and require_example:
            ledger.drop("without an example that holds the word")
            continue
        if not usages and entry.examples and prefix_headword:
            ledger.note("examples that lack their headword, which is prefixed to them")
            usages = [Usage(f"{word}{_HEADWORD_SEPARATOR}{entry.examples[0]}", 0, len(word))]
        elif not usages and entry.examples:
            ledger.note("senses kept without an example, as none of theirs holds the word")
        usages = [Usage(usage.text, usage.start, usage.end, word) for usage in usages] or [Usage.whole(word, word)]
        new_usages = [usage for usage in dict.fromkeys(usages) if (usage, gloss, entry.split) not in seen_keys]
        if not new_usages:
            ledger.drop("repeating an earlier row")
        for usage in new_usages:
            seen_keys.add((usage, gloss, entry.split))
            yield DefinedUsage(usage, gloss, entry.pos, entry.split, entry.id)


def get_example_text(usage: Usage) -> str:
    """Returns the text of `usage` without the prefix that `prefix_headword` adds."""
    return usage.text.removeprefix(usage.headword + _HEADWORD_SEPARATOR)


def _normalize_spacing(text: str) -> str:
    """Returns `text` in NFC, with single spaces between its words."""
    return unicodedata.normalize("NFC", " ".join(text.split()))
