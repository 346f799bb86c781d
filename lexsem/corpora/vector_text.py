"""Word vectors as text: word2vec's format, GloVe's, and data frames saved with tabs or spaces."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice, takewhile
from pathlib import Path
from typing import NamedTuple

import numpy as np

from lexsem.corpora.lines import locate_errors, open_decompressed
from lexsem.errors import InputError, abbreviate_text

SIZE_HEADER = re.compile(rb"(\d+)[ \t]+(\d+)\s*")  # The word count and the dimension.
INVALID_WORD = "words that are not valid UTF-8"

_NUMBER = re.compile(rb"[-+]?((\d+\.?\d*|\.\d+)(e[-+]?\d+)?|nan|inf)", re.IGNORECASE)
_INTEGER = re.compile(rb"\d+")
_INDEX_NAME = re.compile(rb"(word|token|term|key|lemma|vocab|index)s?", re.IGNORECASE)
_QUOTED = re.compile(r'"(.*)"', re.DOTALL)
_SAMPLE_LINE_COUNT = 10


class TextVectors(NamedTuple):
    """The contents of a text file of word vectors.

    Attributes:
        words: The vocabulary, in the order of the file.
        matrix: The float32 vectors, of shape `[len(words), dimension]`.
        skipped: The number of unusable rows in the file, by reason.
    """

    words: list[str]
    matrix: np.ndarray
    skipped: Counter[str]


def read_text_vectors(path: Path) -> TextVectors:
    """Reads a UTF-8 file with a word and its values on each line, after an optional header.

    gensim's reader is not used: it fails on words with spaces, and broadcasts a single value over a whole row.

    Raises:
        InputError: If a line is malformed, the row count differs from the header's, or there is no word column.
    """
    lines = _read_byte_lines(path)
    if not (sample := list(islice(lines, _SAMPLE_LINE_COUNT))):
        raise InputError(f"{path} is empty.")
    size_header = SIZE_HEADER.fullmatch(sample[0][1])
    value_counts = Counter(count for _, line in sample if (count := count_values(line)))
    dimension = int(size_header[2]) if size_header else max(value_counts, key=value_counts.__getitem__, default=0)
    has_column_names = not size_header and _is_column_header([line for _, line in sample], dimension)
    words, values, skipped = [], bytearray(), Counter[str]()
    for line_number, line in chain(sample[1:] if size_header or has_column_names else sample, lines):
        with locate_errors(f"{path}, line {line_number}"):
            word, vector = _parse_line(line, dimension)
        if word:
            words.append(word)
            values += vector.tobytes()
        else:
            skipped[INVALID_WORD if word is None else "rows without a word"] += 1
    if size_header and int(size_header[1]) != (row_count := len(words) + skipped.total()):
        raise InputError(f"{path} announces {int(size_header[1])} words on its first line, and has {row_count}.")
    if not words or all(_is_decimal(word.encode()) for word in words):
        raise InputError(f"{path}, line {sample[0][0]}: The file has no words. Each line must start with one.")
    if len(words) > 1 and all(_has_extra_column(word, is_tab_separated=b"\t" in sample[-1][1]) for word in words):
        raise InputError(
            f"{path}, line {sample[-1][0]}: Every word has a space, as in {abbreviate_text(words[0])}, "
            "so the file seems to have an extra column. Keep only the word and its values, with a tab after a phrase."
        )
    if has_column_names or all(map(_QUOTED.fullmatch, words)):
        words = [match[1].replace('""', '"') if (match := _QUOTED.fullmatch(word)) else word for word in words]
    return TextVectors(words, np.frombuffer(values, np.float32).reshape(len(words), dimension), skipped)


def count_values(line: bytes) -> int:
    """Returns how many numbers end `line`, not counting its first field, which is the word."""
    fields = line.partition(b"\t")[2].split() if b"\t" in line.rstrip() else line.split()[not line[:1].isspace() :]
    return sum(1 for _ in takewhile(_NUMBER.fullmatch, reversed(fields)))


def _read_byte_lines(path: Path) -> Iterator[tuple[int, bytes]]:
    """Yields each non-blank line as undecoded bytes, with its line number.

    `read_lines` cannot be used, for two reasons. A word may be truncated inside a character, so it is decoded after
    splitting. And a word may be U+00A0 or U+0085, which `str.split` treats as a separator but `bytes.split` does not.
    """
    with open_decompressed(path, "rt", encoding="utf-8-sig", errors="surrogateescape") as file:
        for line_number, text in enumerate(file, start=1):
            if line := text.encode(errors="surrogateescape").rstrip():
                yield line_number, line


def _has_extra_column(word: str, is_tab_separated: bool) -> bool:
    """Returns whether `word` seems to span two columns. Before a tab, only a final decimal indicates that."""
    *leading_fields, last_field = word.encode().split()
    return bool(leading_fields) and (not is_tab_separated or _is_decimal(last_field))


def _is_column_header(lines: list[bytes], dimension: int) -> bool:
    """Returns whether the first of `lines` has column names: text, or column numbers as pandas and R write them."""
    fields = lines[0].split()
    if not dimension or len(fields) not in (dimension, dimension + 1):
        return False
    if not any(map(_NUMBER.fullmatch, fields)):
        return True
    column_numbers = [b"%d" % index for index in range(dimension + 1)]
    if len(fields) == dimension or _INDEX_NAME.fullmatch(fields[0]):
        return fields[-dimension:] in (column_numbers[:-1], column_numbers[1:])
    # Under any other name, column numbers differ from a vector only where the next vector has decimals.
    precedes_decimals = dimension > 2 and any(map(_is_decimal, b"".join(lines[1:2]).split()))
    return precedes_decimals and column_numbers[:-1] in (fields[1:], fields[:-1])


def _parse_line(line: bytes, dimension: int) -> tuple[str | None, np.ndarray]:
    """Returns the word and its vector.

    The word is None if its last character is truncated, which word2vec does to a long word.
    """
    key, tab, remainder = line.partition(b"\t")
    if tab:
        fields = remainder.split()
    elif line[:1].isspace() and len(line.split()) == dimension:
        key, fields = b"", line.split()
    else:
        key, *fields = line.rsplit(None, dimension)
    try:
        word: str | None = key.strip().decode()
    except UnicodeDecodeError as error:
        if error.reason != "unexpected end of data":
            raise InputError("This is not UTF-8 text. Save the file as UTF-8.") from error
        word = None
    if not fields or len(fields) != dimension or not (tab or _is_valid_key(key, fields)):
        raise InputError(
            f"Expected a word and {dimension or 'some'} numbers, separated by spaces or tabs, but found "
            f"{abbreviate_text(line.decode(errors='replace'))}. Put a tab after a phrase that ends in a number."
        )
    vector = np.array(fields, np.float32)
    if not np.isfinite(vector).all():
        raise InputError(f"The vector of {word!r} has a value that is not finite.")
    return word, vector


def _is_valid_key(key: bytes, values: list[bytes]) -> bool:
    """Returns False if `key` ends in an extra value, as `bank 0.5` does and `route 66` before decimals does not."""
    _, *trailing_fields = key.split() or [b""]
    if not trailing_fields or not _NUMBER.fullmatch(trailing_fields[-1]):
        return True
    return not _is_decimal(trailing_fields[-1]) and all(map(_is_decimal, values))


def _is_decimal(field: bytes) -> bool:
    return _NUMBER.fullmatch(field) is not None and _INTEGER.fullmatch(field) is None
