"""Indirect answers to yes/no questions (de Marneffe, Manning and Potts 2010)."""

import csv
from collections.abc import Iterator
from pathlib import Path

from lexsem.corpora.ledger import Ledger
from lexsem.corpora.lines import decode_lines, locate_errors
from lexsem.corpora.wordforms import find_headword
from lexsem.records import Usage, UsagePair

NEGATED = "negated"

_COLUMNS = ("Classification", "Question", "Answer", "AdjectiveA", "AdjectiveB", "Negation", "TriDominantAnswer")


def read_indirect_answers(path: Path, ledger: Ledger) -> Iterator[UsagePair]:
    """Yields the question's adjective paired with the answer's, labelled 1 if the answer means yes.

    The `kind` of a pair is `NEGATED` if the answer's adjective is negated.
    """
    file = path / "indirect-answers.combined.imdb-predictions.csv"
    lines = list(decode_lines(file, newline=""))
    with locate_errors(str(file)):
        header, *rows = csv.reader(lines)
        # Two columns are named Answer, so each name is resolved to its first index.
        column_indices = [header.index(column) for column in _COLUMNS]
    for row in filter(None, rows):
        ledger.read += 1
        cells = (row[index].strip() for index in column_indices)
        category, question, answer, question_adjective, answer_adjective, negation, interpretation = cells
        if not category.startswith("adjectives_"):
            ledger.drop("without two adjectives to compare")
        elif interpretation not in ("yes", "no"):
            ledger.drop("uncertain")
        else:
            first = _find_adjective(question_adjective, question, ledger)
            second = _find_adjective(answer_adjective, answer, ledger)
            yield UsagePair(first, second, float(interpretation == "yes"), row[0], kind=NEGATED if negation else None)


def _find_adjective(tagged_word: str, turn: str, ledger: Ledger) -> Usage:
    """Returns the usage of a word such as `fair/JJ` in a dialogue turn such as `A: Is it fair?`."""
    word, text = tagged_word.partition("/")[0].lower(), " ".join(turn.partition(":")[2].split())
    if usage := find_headword(word, text):
        return usage
    # The text may have "untrue" for "true", since the negation is in a separate column.
    if prefixed_usage := find_headword(f"un{word}", text) or find_headword(f"in{word}", text):
        return prefixed_usage.replaced(word)
    ledger.note("adjectives that their text lacks, read alone")
    return Usage.whole(word)
