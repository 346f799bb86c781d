"""The StarDict container: an index of keys that point into one compressed file of articles."""

import gzip
import re
import struct
import zlib
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from lexsem.errors import InputError

_INDEX_RECORD = re.compile(rb"(?P<key>[^\0]*)\0(?P<location>.{8})", re.DOTALL)
_OFFSET_AND_SIZE = struct.Struct(">II")


@dataclass(frozen=True, slots=True)
class Article:
    """The text of an article, with all the index keys that reference it."""

    keys: tuple[str, ...]
    text: str


def read_stardict(directory: Path, name: str) -> Iterator[Article]:
    """Yields each article of `NAME.idx` and `NAME.dict.dz` in `directory` once, in the order of the index.

    Raises:
        InputError: If either file is missing or corrupted.
    """
    try:
        keys_by_location = _parse_index((directory / f"{name}.idx").read_bytes())
        content = gzip.decompress((directory / f"{name}.dict.dz").read_bytes())
        for (offset, size), keys in keys_by_location.items():
            if offset + size > len(content):
                raise ValueError(f"the article {keys[0]} extends past the end of the file")
            yield Article(tuple(keys), content[offset : offset + size].decode())
    except (OSError, EOFError, ValueError, zlib.error) as error:
        raise InputError(
            f"Cannot read the StarDict dictionary in {directory} ({error}): "
            f"the directory must contain intact copies of {name}.idx and {name}.dict.dz."
        ) from error


def _parse_index(index: bytes) -> dict[tuple[int, int], list[str]]:
    """Returns the keys of each article, by its byte offset and size."""
    keys_by_location = defaultdict(list)
    index_offset = 0
    while record := _INDEX_RECORD.match(index, index_offset):
        keys_by_location[_OFFSET_AND_SIZE.unpack(record["location"])].append(record["key"].decode())
        index_offset = record.end()
    if index_offset < len(index):
        raise ValueError("the index is truncated")
    return keys_by_location
