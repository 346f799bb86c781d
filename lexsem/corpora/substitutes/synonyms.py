"""Lists of synonyms: words that are substitutable in some context."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from pathlib import Path

from lexsem.corpora.ledger import Ledger
from lexsem.corpora.lines import Line, parse_score, read_lines
from lexsem.corpora.tables import read_table
from lexsem.corpora.wordlists import parse_word_list

_TABLE_SUFFIXES = (".csv", ".tsv", ".xlsx", ".jsonl", ".ndjson", ".json", ".parquet")
_SEPARATOR = re.compile(r"\t|(?<=[^\W\d])(?:[,;]|:(?!\S))")
_PPDB_SEPARATOR = " ||| "
_PPDB_SCORE = re.compile(r"PPDB2\.0Score=(\S+)")


def read_synonyms(
    path: Path,
    ledger: Ledger,
    columns: Mapping[str, str | None] | None = None,
    ppdb_score: float = 2,
    encoding: str = "utf-8",
) -> Iterator[tuple[str, str]]:
    """Yields pairs of a word and one of its synonyms.

    Args:
        path: A table with the columns `word` and `synonym`, a file of PPDB rules, or a text file in which each line
            has a word followed by its synonyms. For a directory, its `ppdb-xl.txt` is read.
        ledger: Counts the rows or lines.
        columns: The table's header for each column whose name differs.
        ppdb_score: The PPDB 2.0 score that a rule must exceed.
        encoding: The encoding of a text file.
    """
    if path.suffix.lower() in _TABLE_SUFFIXES:
        for row in read_table(path, ledger, columns, required=("word", "synonym"), encoding=encoding):
            if row.get_text("word") and (synonyms := parse_word_list(row, "synonym")):
                yield from ((row.get_text("word"), synonym) for synonym in synonyms)
            else:
                ledger.drop("empty word or synonym")
        return
    for line in read_lines(path / "ppdb-xl.txt" if path.is_dir() else path, encoding, ledger):
        ledger.read += 1
        word, *synonyms = _parse_ppdb_rule(line, ppdb_score) if _PPDB_SEPARATOR in line.text else _split_line(line.text)
        if not synonyms:
            ledger.drop("no synonym, or one with a low score")
        yield from ((word, synonym) for synonym in synonyms)


def _split_line(text: str) -> list[str]:
    """Splits a line at tabs, commas, semicolons and colons, or if that gives one field, at white space."""
    fields = [field.strip() for field in _SEPARATOR.split(unicodedata.normalize("NFC", text)) if field.strip()]
    return fields if len(fields) > 1 else fields[0].split()


def _parse_ppdb_rule(line: Line, score_threshold: float) -> list[str]:
    """Returns the rule's word and synonym, or only the word if its score does not exceed `score_threshold`."""
    _, word, synonym, features = line.fields(4, _PPDB_SEPARATOR, ignore_extra=True)
    score = _PPDB_SCORE.search(features)
    with line.located():
        return [word] if score and parse_score(score[1]) <= score_threshold else [word, synonym]
