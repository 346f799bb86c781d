"""Readers for corpora of running text, which are streamed by sentence."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import cache
from operator import itemgetter
from pathlib import Path
from typing import Any

from lexsem.bounds import PositiveInt
from lexsem.corpora.ledger import Ledger
from lexsem.corpora.lines import decode_lines, read_lines
from lexsem.errors import validate_choice
from lexsem.records import Text

MAX_SENTENCE_LENGTH = 2000

_ABBREVIATIONS = "mr mrs ms dr st mt prof gen col capt rev jr vs e.g i.e etc u.s a.m p.m"
_SENTENCE_CHUNK = re.compile(rf"\S(?:.{{0,{MAX_SENTENCE_LENGTH - 2}}}\S)?(?!\S)|\S{{{MAX_SENTENCE_LENGTH}}}")
_IRREGULAR_WHITESPACE = re.compile(r"\s{2,}|[^\S ]")
_PARAGRAPH_BREAK = re.compile(r"\n\s*\n")
_EXCLUDED_GUTENBERG_BOOKS = ("bible", "shakespeare")  # Not prose, and excluded by Mickus (2022), 6.1.1.
_EUROPARL_DIRECTORIES = {
    "da": "danish",
    "de": "german",
    "el": "greek",
    "en": "english",
    "es": "spanish",
    "fi": "finnish",
    "fr": "french",
    "it": "italian",
    "nl": "dutch",
    "pt": "portuguese",
    "sv": "swedish",
}


def read_running_text(
    path: Path, ledger: Ledger, most_rows: PositiveInt | None = None, encoding: str = "utf-8"
) -> Iterator[Text]:
    """Yields a lazily read `Text` for each file, which has one sentence per line.

    Args:
        path: A file, or a directory whose non-hidden files are read recursively. A text's name is its relative path.
        ledger: Counts the lines as they are consumed.
        most_rows: The maximum number of lines to use from each file.
        encoding: The encoding of the files.
    """
    for file in find_text_files(path, ledger):
        name = file.name if file == path else file.relative_to(path).as_posix()
        yield Text(name, map(itemgetter(1), read_numbered_sentences(file, ledger, most_rows, encoding)))


def find_text_files(path: Path, ledger: Ledger) -> list[Path]:
    """Returns `path`, or if it is a directory, the sorted files below it. `ledger` notes the skipped entries."""
    if not path.is_dir():
        return [path]
    files = []
    for entry in sorted(path.rglob("*")):
        if any(part.startswith(".") for part in entry.relative_to(path).parts):
            ledger.note("hidden files not read", entry.is_file())
        elif entry.is_file():
            files.append(entry)
        elif entry.is_symlink():
            ledger.note("symbolic links not read, since their target is not a file")
    return files


def read_numbered_sentences(
    file: Path, ledger: Ledger, most_rows: PositiveInt | None = None, encoding: str = "utf-8"
) -> Iterator[tuple[int, str]]:
    """Yields the line number and the normalized text of each sentence in `file`. A long line yields several."""
    return _normalize_sentences(
        ((line.number, line.text) for line in read_lines(file, encoding, ledger)), ledger, most_rows
    )


def read_europarl(path: Path, ledger: Ledger, language: str) -> Iterator[Text]:
    """Yields the texts of NLTK's Europarl sample in `language`."""
    return read_running_text(
        path / _EUROPARL_DIRECTORIES[validate_choice("language", language, _EUROPARL_DIRECTORIES)], ledger
    )


def read_gutenberg(path: Path, ledger: Ledger) -> Iterator[Text]:
    """Yields a `Text` for each book, whose lines are wrapped and whose paragraphs are separated by blank lines."""

    def iterate_sentences(book: Path) -> Iterator[str]:
        for paragraph in _PARAGRAPH_BREAK.split("".join(decode_lines(book, "latin-1"))):
            yield from split_sentences(" ".join(paragraph.replace("_", "").split()))

    for book in sorted(path.glob("*.txt")):
        if not book.name.startswith(_EXCLUDED_GUTENBERG_BOOKS):
            yield Text(book.name, map(itemgetter(1), _normalize_sentences(enumerate(iterate_sentences(book)), ledger)))


def split_sentences(paragraph: str) -> list[str]:
    """Splits `paragraph` with NLTK's Punkt, using a list of common English abbreviations instead of a trained model."""
    return _build_sentence_tokenizer().tokenize(paragraph)


@cache
def _build_sentence_tokenizer() -> Any:
    from nltk.tokenize.punkt import PunktParameters, PunktSentenceTokenizer

    parameters = PunktParameters()
    parameters.abbrev_types = set(_ABBREVIATIONS.split())
    return PunktSentenceTokenizer(parameters)


def _normalize_sentences(
    lines: Iterable[tuple[int, str]], ledger: Ledger, most_rows: PositiveInt | None = None
) -> Iterator[tuple[int, str]]:
    for index, (line_number, line) in enumerate(lines):
        ledger.read += 1
        sentence = unicodedata.normalize("NFC", _IRREGULAR_WHITESPACE.sub(" ", line).strip())
        if most_rows is not None and index >= most_rows:
            ledger.drop("beyond data.most_rows")
        elif len(sentence) <= MAX_SENTENCE_LENGTH:
            yield line_number, sentence
        else:
            ledger.note(f"lines cut into parts of at most {MAX_SENTENCE_LENGTH:,} characters")
            yield from ((line_number, chunk[0]) for chunk in _SENTENCE_CHUNK.finditer(sentence))
