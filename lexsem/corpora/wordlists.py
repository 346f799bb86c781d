"""Parsing of table cells that hold several words or texts, as delimited text or as a list literal."""

import ast
import json
import re
import unicodedata

from lexsem.corpora.tables import Row
from lexsem.errors import abbreviate_text

_COUNT = re.compile(r"(?<!\s)\s++\d++$")
_STRING = re.compile(r"""'(?:[^'\\\n]|\\.)*+'|"(?:[^"\\\n]|\\.)*+\"""")
_LIST = re.compile(rf"\[(?:[\[\](),\s]|{_STRING.pattern}|None|null|nan|NaN)*+(?<=\])")
_LIST_START = re.compile(r"""\[[\[\s]*+(?:\{\s*+)?['"]""")
_LIST_END = re.compile(r"""['"}][\]\s]*+$""")


def parse_word_list(row: Row, column: str) -> list[str]:
    """Returns the words of `parse_counted_words` without their counts."""
    return [word for word, _ in parse_counted_words(row, column)]


def parse_counted_words(row: Row, column: str) -> list[tuple[str, float]]:
    """Returns the words of a cell with their counts, which are 1 unless every word is followed by a number.

    The cell is a list, a Python or JSON list literal, or words separated by commas or semicolons.
    """
    words = [word.strip() for cell in row.get_texts(column) for word in _split_cell(row, column, cell) if word.strip()]
    if all(map(_COUNT.search, words)):
        return [(_COUNT.sub("", word), float(word.split()[-1])) for word in words]
    return [(word, 1.0) for word in words]


def parse_text_list(row: Row, column: str) -> list[str]:
    """Returns the non-empty texts of a cell that holds one text, a list, or a list literal."""
    texts = []
    for cell in row.get_texts(column):
        items = parse_list_literal(cell)
        if items is None and _LIST_START.match(cell) and _LIST_END.search(cell) and cell.endswith("]"):
            raise row.make_error(
                f"{column} is {abbreviate_text(cell)}, which is not a list of texts such as ['one', 'two']."
            )
        texts += [cell] if items is None else items
    return texts


def parse_list_literal(cell: str) -> list[str] | None:
    """Returns the non-empty strings in a list as JSON, Python or NumPy prints it, or None if `cell` is no such list.

    Nested lists are flattened.
    """
    if not _LIST.fullmatch(cell):
        return None
    try:
        items = [unicodedata.normalize("NFC", _parse_string(literal).strip()) for literal in _STRING.findall(cell)]
    except ValueError, SyntaxError:
        return None
    # Without strings, only [] is a list: [[None]] marks a word.
    return list(filter(None, items)) if items or not cell.startswith("[[") or not cell.strip("[], ") else None


def _parse_string(literal: str) -> str:
    try:
        return str(json.loads(literal))
    except ValueError:
        return str(ast.literal_eval(literal))


def _split_cell(row: Row, column: str, cell: str) -> list[str]:
    if not cell.startswith("["):
        return re.split("[,;]", cell)
    if (words := parse_list_literal(cell)) is None:
        raise row.make_error(
            f"{column} is {abbreviate_text(cell)}. Separate the words with commas, and use no brackets."
        )
    return words
