"""The line reader for all text files, with errors that name the file and the line."""

import bz2
import codecs
import gzip
import lzma
import math
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any, cast

from lexsem.corpora.ledger import BLANK_LINE, Ledger
from lexsem.errors import InputError
from lexsem.records import Split

_OPENERS: dict[str, Callable[..., IO[Any]]] = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}
READING_ERRORS = (OSError, EOFError, lzma.LZMAError, zlib.error)
_ENCODING_EXAMPLES = "Excel writes cp1252 or utf-16; UTF-16 without a byte order mark is utf-16-le."
# A strict decoder fails on a whole buffer. Decoding invalid bytes to NUL lets the error name their line.
_REPLACE_WITH_NUL = "lexsem.replace_with_nul"
codecs.register_error(_REPLACE_WITH_NUL, lambda error: ("\0", cast("UnicodeDecodeError", error).end))


@contextmanager
def locate_errors(location: str) -> Iterator[None]:
    """Reports a bad value or a missing key as an `InputError` that starts with `location`."""
    try:
        yield
    except KeyError as error:
        raise InputError(f"{location}: The field {error} is missing.") from error
    except ValueError as error:
        raise InputError(f"{location}: {error}") from error
    except RecursionError:
        raise InputError(f"{location}: The data is nested too deeply to be read.") from None


@dataclass(frozen=True, slots=True)
class Line:
    """A line of `file` without its line ending. `number` counts from 1."""

    file: Path
    number: int
    text: str

    def located(self) -> AbstractContextManager[None]:
        """Returns a context manager that prefixes the file and the line number to errors raised in its block."""
        return locate_errors(f"{self.file}, line {self.number}")

    def fields(self, count: int, separator: str | None = "\t", *, ignore_extra: bool = False) -> list[str]:
        """Splits the line into exactly `count` fields. Quotes are literal characters.

        Args:
            count: The expected number of fields.
            separator: The field separator, or None for any whitespace.
            ignore_extra: Whether fields beyond `count` are discarded instead of raising `InputError`.
        """
        fields = self.text.split(separator)
        if len(fields) < count or (len(fields) > count and not ignore_extra):
            separator_name = {"\t": "tabs", None: "whitespace"}.get(separator, repr(separator))
            with self.located():
                raise InputError(f"Expected {count} fields separated by {separator_name}, found {len(fields)}.")
        return fields[:count]


def open_decompressed(file: Path, mode: str, **text_options: str | None) -> IO[Any]:
    """Opens `file`, and decompresses it if its suffix is .gz, .bz2 or .xz."""
    return _OPENERS.get(file.suffix, open)(require_file(file), mode, **text_options)


def normalize_encoding(encoding: str) -> str:
    """Returns Python's canonical name for a text encoding, or raise `InputError` if `encoding` is not one."""
    try:
        "".encode(str(encoding))  # Unlike codecs.lookup, this rejects non-text codecs such as base64.
    except LookupError, ValueError:
        raise InputError(f"data.encoding={encoding} is not a known text encoding. {_ENCODING_EXAMPLES}") from None
    return codecs.lookup(str(encoding)).name


def decode_lines(file: Path, encoding: str = "utf-8", newline: str | None = None) -> Iterator[str]:
    """Yields every line of `file` with its line ending, and without a leading byte order mark.

    `encoding` and `newline` are passed to `open`. Undecodable bytes and NUL raise an `InputError` with the line number.
    """
    codec_name, line_number = normalize_encoding(encoding), 1
    try:
        with open_decompressed(file, "rt", encoding=codec_name, errors=_REPLACE_WITH_NUL, newline=newline) as stream:
            for line_number, line in enumerate(stream, start=1):
                if "\0" in line:
                    raise UnicodeError
                if text := line.removeprefix("\ufeff") if line_number == 1 else line:
                    yield text
    except UnicodeError as error:
        raise InputError(
            f"{file}, line {line_number}: this is not {codec_name.upper()} text, or has NUL bytes. "
            f"Save it as UTF-8, or set data.encoding=NAME. {_ENCODING_EXAMPLES}"
        ) from error
    except READING_ERRORS as error:
        raise InputError(f"{file} cannot be read: {getattr(error, 'strerror', None) or error}.") from error


def read_lines(file: Path, encoding: str = "utf-8", ledger: Ledger | None = None) -> Iterator[Line]:
    """Yields the non-blank lines of `file`, decoded with `encoding`. `ledger` counts only the blank lines."""
    for number, text in enumerate(decode_lines(file, encoding), start=1):
        if not text.isspace():
            yield Line(file, number, text.removesuffix("\n"))
        elif ledger is not None:
            ledger.read += 1
            ledger.drop(BLANK_LINE)


def read_aligned_lines(first: Path, second: Path, encoding: str, ledger: Ledger) -> Iterator[tuple[Line, Line]]:
    """Yields the lines of two files that have the same line number. `ledger` counts the pairs, and drops blank ones.

    Raises:
        InputError: The files differ in their number of lines, apart from blank lines at the end.
    """
    first_lines, second_lines = ({line.number: line for line in read_lines(file, encoding)} for file in (first, second))
    first_count, second_count = max(first_lines, default=0), max(second_lines, default=0)
    if first_count != second_count:
        raise InputError(
            f"{first} has {first_count:,} lines, but {second} has {second_count:,}. They must have one line per item."
        )
    for number in range(1, first_count + 1):
        ledger.read += 1
        if number in first_lines or number in second_lines:
            yield first_lines.get(number, Line(first, number, "")), second_lines.get(number, Line(second, number, ""))
        else:
            ledger.drop(BLANK_LINE)


def get_format_suffix(file: Path) -> str:
    """Returns the suffix of `file` in lower case, or the one before it if that is .gz, .bz2 or .xz."""
    return (file.with_suffix("") if file.suffix in _OPENERS else file).suffix.lower()


def read_tsv(file: Path, columns: Sequence[str]) -> Iterator[tuple[Line, dict[str, str]]]:
    """Yields each line of a tab-separated file with its fields by column name. The header must include `columns`."""
    lines = read_lines(file)
    if (header := next(lines, None)) is None:
        raise InputError(f"{file} is empty.")
    names = [name.strip() for name in header.text.split("\t")]
    with header.located():
        require_columns(names, columns)
    for line in lines:
        yield line, dict(zip(names, line.fields(len(names)), strict=True))


def require_columns(header: Sequence[str], columns: Iterable[str]) -> None:
    """Raises `InputError` if `header` lacks any of `columns`."""
    if missing_columns := [column for column in columns if column not in header]:
        raise InputError(f"The header lacks the columns {', '.join(missing_columns)}.")


def require_file(file: Path) -> Path:
    """Returns `file`, or raises `InputError` if it is missing or is a directory."""
    if not file.is_file():
        raise InputError(f"{file} is a directory, not a file." if file.is_dir() else f"{file} is missing.")
    return file


def find_split_files(directory: Path, files: Mapping[Split, str]) -> dict[Split, Path]:
    """Returns the path of each split whose file is in `directory`, and raises `InputError` if there is none."""
    split_files = {split: directory / name for split, name in files.items() if (directory / name).is_file()}
    if not split_files:
        raise InputError(f"{directory} has none of the files {', '.join(files.values())}.")
    return split_files


def parse_score(text: str) -> float:
    """Returns `text` as a finite number, or raises `InputError`."""
    try:
        score = float(text)
    except ValueError:
        score = math.nan
    if not math.isfinite(score):
        raise InputError(f"The score {text!r} is not a number such as 3.5.")
    return score


def parse_index(text: str) -> int:
    """Returns `text` as a non-negative integer, or raises `InputError`."""
    if not text.strip().isdecimal():
        raise InputError(f"The index {text!r} is not a non-negative integer.")
    return int(text)
