"""A dictionary in a directory, with separate files for its training, validation and test splits."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from lexsem.corpora.dictionaries.ishiwatari import read_ishiwatari_split
from lexsem.corpora.dictionaries.source_target import read_source_target_split
from lexsem.corpora.dictionaries.table import read_dictionary
from lexsem.corpora.ledger import Ledger
from lexsem.corpora.lines import get_format_suffix
from lexsem.corpora.tables.reader import TABLE_SUFFIXES
from lexsem.corpora.tables.split_names import parse_split_name
from lexsem.errors import InputError
from lexsem.records import SPLITS, Entry, Split

# By the suffixes of their two files, in the order of their arguments.
_ALIGNED_READERS = {(".src", ".tgt"): read_source_target_split, (".txt", ".eg"): read_ishiwatari_split}
_SUFFIXES = {*TABLE_SUFFIXES, *(suffix for suffixes in _ALIGNED_READERS for suffix in suffixes)}
_SHARD_NUMBER = re.compile(r"-\d+-of-\d+")
_LAYOUTS = "one table, a .src and a .tgt file, or a .txt and an .eg file"


def read_split_directory(
    path: Path,
    ledger: Ledger,
    columns: Mapping[str, str | None] | None = None,
    language: str | None = None,
    encoding: str = "utf-8",
) -> Iterator[Entry]:
    """Yields the entries of each file whose name has that of a split, such as `dev.csv` or `oxford.test.src`.

    Args:
        path: A directory. Each of its splits is a table or its shards, a `.src` and a `.tgt` file, or a `.txt` and an
            `.eg` file.
        ledger: Counts the rows, and names the files that are not read.
        columns: A table's header for each column whose name differs.
        language: The normalised code of the language in which a table's targets are checked against their word.
        encoding: The encoding of text files.

    Raises:
        InputError: No file names a split, or the files of a split have none of these layouts.
    """
    for split, files in _find_files_by_split(path, ledger).items():
        files_by_suffix = {get_format_suffix(file): file for file in files}
        suffixes = next((pair for pair in _ALIGNED_READERS if set(pair) == files_by_suffix.keys()), None)
        if suffixes and len(files) == len(suffixes):
            if any((columns or {}).values()):
                raise InputError(f"data.columns applies only to tables, and {files[0]} is not one. Remove it.")
            first, second = (files_by_suffix[suffix] for suffix in suffixes)
            yield from _ALIGNED_READERS[suffixes](first, second, split, ledger, encoding)
            continue
        _require_one_table(files, split)
        for file in files:
            for entry in read_dictionary(file, ledger, columns, language, encoding):
                if entry.split not in (None, split):
                    raise InputError(f"{file} has the {split} split, but its row {entry.word!r} has {entry.split}.")
                yield replace(entry, split=split)


def _find_files_by_split(directory: Path, ledger: Ledger) -> dict[Split, list[Path]]:
    if not directory.is_dir():
        raise InputError(f"{directory} is not a directory. To read one table, use data=dictionary.")
    # Excel's lock file for an open workbook starts with ~$.
    files = [file for file in sorted(directory.iterdir()) if file.is_file() and not file.name.startswith((".", "~$"))]
    split_by_file = {file: parse_split_name(file.name) for file in files if get_format_suffix(file) in _SUFFIXES}
    if not any(split_by_file.values()):
        raise InputError(
            f"{directory} has no file with train, dev, valid or test in its name. Each split needs {_LAYOUTS}."
        )
    unused_names = [file.name for file, split in split_by_file.items() if split is None]
    ledger.note(f"not read, as no split is in the file name: {', '.join(unused_names)}", len(unused_names))
    files_by_split = {split: [file for file in split_by_file if split_by_file[file] == split] for split in SPLITS}
    return {split: files for split, files in files_by_split.items() if files}


def _require_one_table(files: Sequence[Path], split: Split) -> None:
    table_names = {_SHARD_NUMBER.sub("", file.name) for file in files}
    if len(table_names) > 1 or get_format_suffix(files[0]) not in TABLE_SUFFIXES:
        file_names = ", ".join(file.name for file in files)
        raise InputError(f"The {split} split in {files[0].parent} needs {_LAYOUTS}. Found: {file_names}.")
