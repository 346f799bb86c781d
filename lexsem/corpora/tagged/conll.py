"""CoNLL's columns: a token and its tags on each line, and a blank line between sentences."""

import re
from collections.abc import Iterator
from itertools import dropwhile
from pathlib import Path

from lexsem.corpora.ledger import Ledger
from lexsem.corpora.lines import Line, read_lines
from lexsem.errors import InputError
from lexsem.records import SPLITS, AnnotatedUsage, Split, Usage

_MAX_SENTENCE_TOKEN_COUNT = 1000

# The words in a file name that identify its split. CoNLL-2003 uses testa and testb.
_NAME_WORDS_BY_SPLIT = {
    "train": {"train", "training"},
    "validation": {"dev", "devel", "val", "valid", "validation", "testa"},
    "test": {"test", "testb"},
}
_TOKEN_HEADERS = ("token", "tokens", "word", "words", "form")
_LABEL_HEADERS = ("tag", "tags", "label", "labels", "ner")
_DOCUMENT_START = "-DOCSTART-"
_CONLL_U_COLUMN_COUNT = 10
_FIRST_CONLL_U_ID = re.compile(r"1|1-\d+|0\.\d+")  # A word, a contraction or an empty node.


def read_conll(
    path: Path, ledger: Ledger, word_column: int | None = None, label_column: int | None = None, encoding: str = "utf-8"
) -> Iterator[AnnotatedUsage]:
    """Yields each token in its sentence, with its label.

    Args:
        path: One file, or a directory whose files have train, dev or test in their names.
        ledger: Counts the non-blank lines.
        word_column: The index of the token column. The default is 0, or in CoNLL-U, that of the form.
        label_column: The index of the label column. The default is -1, or in CoNLL-U, that of the part of speech.
        encoding: The encoding of the files.
    """
    for file, split in _find_split_files(path) if path.is_dir() else [(path, None)]:
        is_conll_u = False
        for sentence in _skip_header(_read_sentences(file, ledger, encoding), ledger):
            column_count, first_fields = len(sentence[0]), [row[0] for row in sentence[:5]]
            is_conll_u = is_conll_u or (
                column_count == _CONLL_U_COLUMN_COUNT and bool(_FIRST_CONLL_U_ID.fullmatch(first_fields[0]))
            )
            word_index = int(is_conll_u) if word_column is None else word_column
            label_index = (3 if is_conll_u else -1) if label_column is None else label_column
            if not all(-column_count <= column < column_count for column in (word_index, label_index)):
                raise InputError(f"{file} has {column_count} columns, counted from 0. Check data.label_column.")
            if word_column is None and not is_conll_u and column_count > 2 and first_fields == list("12345"):
                raise InputError(f"{file} numbers its tokens. Add data.word_column=1 and data.label_column=N.")
            # CoNLL-U numbers contractions as 1-2 and empty nodes as 1.1, in addition to the word rows.
            word_rows = [row for row in sentence if not is_conll_u or row[0].isdecimal()]
            ledger.drop("contractions and empty nodes", len(sentence) - len(word_rows))
            usages = Usage.from_each_token([row[word_index] for row in word_rows])
            for usage, row in zip(usages, word_rows, strict=True):
                if usage and row[label_index]:
                    yield AnnotatedUsage(usage, label=row[label_index], split=split)
                else:
                    ledger.drop("empty token or label")


def _find_split_files(directory: Path) -> list[tuple[Path, Split | None]]:
    split_files: list[tuple[Path, Split | None]] = []
    visible_files = sorted(directory.glob("[!.]*"))
    for split in SPLITS:
        name_words = _NAME_WORDS_BY_SPLIT[split]
        files = [file for file in visible_files if name_words & set(re.split("[^a-z]+", file.name.lower()))]
        files = [file for file in files if file.suffix.startswith(".conll")] or files
        if len(files) > 1:
            raise InputError(
                f"Both {files[0]} and {files[1].name} could be the {split} file. Remove one from the directory."
            )
        split_files += [(file, split) for file in files]
    if not split_files or len({file for file, _ in split_files}) < len(split_files):
        raise InputError(
            f"{directory} needs files with one of train, dev and test in each name. Or set data.path to one file."
        )
    return split_files


def _read_blocks(file: Path, encoding: str) -> Iterator[list[Line]]:
    """Yields each run of consecutive non-blank lines."""
    block: list[Line] = []
    for line in read_lines(file, encoding):
        if block and line.number > block[-1].number + 1:
            yield block
            block = []
        if len(block) == _MAX_SENTENCE_TOKEN_COUNT:
            with line.located():
                raise InputError(
                    f"This sentence has over {_MAX_SENTENCE_TOKEN_COUNT:,} tokens. Put a blank line after each."
                )
        block.append(line)
    yield block


def _read_sentences(file: Path, ledger: Ledger, encoding: str) -> Iterator[list[list[str]]]:
    """Yields each sentence as a list of rows of fields.

    A line that starts with # and precedes a sentence is a comment, unless it has the fields of a token row.
    """
    first_line = next(
        (line for line in read_lines(file, encoding) if not line.text.startswith(("#", _DOCUMENT_START))), None
    )
    if first_line is None:
        return
    # Tabs take precedence, since a token may contain a space.
    separator = "\t" if "\t" in first_line.text.rstrip() else None
    column_count = max(len(first_line.text.rstrip().split(separator)), 2)

    def is_comment(line: Line) -> bool:
        fields = line.text.rstrip().split(separator)
        return line.text.startswith("#") and (len(fields) != column_count or " " in fields[0] or "=" in line.text)

    for block in _read_blocks(file, encoding):
        lines = (line for line in block if not line.text.startswith(_DOCUMENT_START))
        rows = [_split_fields(line, separator, column_count) for line in dropwhile(is_comment, lines)]
        ledger.read += len(block)
        ledger.drop("comments and document markers", len(block) - len(rows))
        if rows:
            yield rows


def _split_fields(line: Line, separator: str | None, column_count: int) -> list[str]:
    fields = [field.strip() for field in line.text.split(separator)]
    if len(fields) < column_count or any(fields[column_count:]):
        with line.located():
            raise InputError(
                f"Found {len(fields)} columns. Every line needs the same {column_count}, with a token and a label."
            )
    return fields[:column_count]


def _skip_header(sentences: Iterator[list[list[str]]], ledger: Ledger) -> Iterator[list[list[str]]]:
    first_sentence = next(sentences, [])
    if (
        first_sentence
        and first_sentence[0][0].lower() in _TOKEN_HEADERS
        and first_sentence[0][-1].lower() in _LABEL_HEADERS
    ):
        ledger.drop("header")
        first_sentence = first_sentence[1:]
    if first_sentence:
        yield first_sentence
    yield from sentences
