"""The input of `embed`: usages with their source file, line and id."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from lexsem.corpora.concordance import find_occurrences
from lexsem.corpora.ledger import Ledger
from lexsem.corpora.queries import build_usage_schema, read_queries
from lexsem.corpora.running_text import find_text_files, read_numbered_sentences
from lexsem.records import Text, Usage

_MAX_ID_LENGTH = 1000  # A NumPy array pads every id to the longest.


@dataclass(frozen=True, slots=True)
class UsageRecord:
    """A usage, or None with the reason in `status`. `line` counts the lines, rows or items of `file` from 1."""

    usage: Usage | None
    file: str
    line: int
    id: str = ""
    status: str | None = None


def read_table_usages(
    source: str, ledger: Ledger, columns: Mapping[str, str], language: str | None, encoding: str, whole: bool
) -> Iterator[UsageRecord]:
    """Yields a record for each row of the table `source`. With `whole`, the default target is the entire text."""
    for query in read_queries(source, ledger, build_usage_schema(language, whole), columns, encoding):
        row = query.row
        if len(row_id := row.get_raw_text("id")) > _MAX_ID_LENGTH:
            raise row.make_error(f"id has {len(row_id):,} characters; the limit is {_MAX_ID_LENGTH:,}.")
        if query.status:
            ledger.note(f"without a vector, written as NaN: {query.status}")
        yield UsageRecord(query.item, row.origin.name, row.position, row_id, query.status)


def read_corpus_usages(
    path: Path, ledger: Ledger, words: Sequence[str], language: str | None, encoding: str
) -> Iterator[UsageRecord]:
    """Yields a record for each occurrence of `words` in a text file, or in the files of the directory `path`."""
    file_name, line_number = "", 0

    def iterate_sentences() -> Iterator[str]:
        nonlocal file_name, line_number
        for file in find_text_files(path, ledger):
            for sentence_line_number, sentence in read_numbered_sentences(file, ledger, encoding=encoding):
                file_name, line_number = str(file), sentence_line_number
                yield sentence

    absent_words = dict.fromkeys(words)
    # `find_occurrences` is lazy, so the position is still that of the sentence that holds `usage`.
    for usage in find_occurrences([Text(path.name, iterate_sentences())], words, language):
        absent_words.pop(usage.headword, None)
        yield UsageRecord(usage, file_name, line_number)
    for word in absent_words:
        ledger.note(f"word that does not occur: {word}")
