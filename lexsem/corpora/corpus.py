"""A reader bound to its input files and options."""

import inspect
import pickle
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from functools import partial
from importlib.metadata import version
from pathlib import Path
from typing import Any

from lexsem.corpora import catalog
from lexsem.corpora.ledger import Ledger
from lexsem.errors import InputError
from lexsem.languages import normalize_language
from lexsem.runtime.checksums import compute_directory_checksums
from lexsem.runtime.storage import (
    compute_code_fingerprint,
    compute_fingerprint,
    get_cache_path,
    get_cached_sha256,
    write_atomically,
)


class Corpus[Record]:
    """A source of records: a reader with a user's files or a public data set.

    Args:
        reader: A function `reader(path, ledger, **options)` that yields records and counts rows in `ledger`.
        dataset: The catalog name of the data set to read if there is no `path`.
        path: The file, directory or URL to read.
        language: A language code or name. It is normalised, and passed to a reader that has this parameter.
        pairing: A function that builds pairs from the records. `read` then returns the pairs.
        others: More corpora, by name. Their training records are appended, and their other splits dropped.
        **options: Keyword arguments for `reader`, such as `encoding`.

    Attributes:
        dataset: The catalog entry, or None if `path` is set.
        ledger: The row counts and file checksums of the last call to `read`.
    """

    def __init__(
        self,
        reader: Callable[..., Iterable[Record]],
        dataset: str | None = None,
        path: str | Path | None = None,
        language: str | None = None,
        pairing: Callable[[list[Any], Ledger], list[Record]] | None = None,
        others: Mapping[str, Corpus[Any]] | None = None,
        **options: Any,
    ) -> None:
        if not dataset and not path:
            raise InputError("This data needs a file: add data.path=FILE.")
        self.reader = reader
        self.dataset = catalog.get_dataset(dataset) if dataset and not path else None
        self.path = path
        self.language = normalize_language(language)
        self.pairing, self.others = pairing, others or {}
        self.options = _bind_options(reader, self.language, options)
        self.ledger = Ledger()

    @property
    def title(self) -> str:
        """The title of the public data set, or the last component of `path`."""
        return self.dataset.title if self.dataset else Path(str(self.path)).name

    def read(self) -> list[Record]:
        """Reads all the records, and replaces `ledger`.

        Raises:
            InputError: If the files are missing or malformed, or yield no record.
        """
        self.ledger = Ledger(datasets=[self.dataset.name] if self.dataset else [])
        records = self._read_dataset(self.dataset) if self.dataset else self._read_path(str(self.path))
        if self.pairing:
            records = self.pairing(records, self.ledger)
            if not records:
                raise InputError(f"No pair can be built from {self.title}. {self.ledger.format_summary()}")
            self.ledger.note("pairs built", len(records))
        for other in self.others.values():
            rows = other.read()
            training_rows = [replace(row, split="train") for row in rows if row.split in (None, "train")]
            other.ledger.drop("validation or test rows of an added data set", len(rows) - len(training_rows))
            self.ledger.merge(other.ledger)
            records += training_rows
        return records

    def _read_path(self, path_or_url: str) -> list[Record]:
        if "://" in path_or_url:
            return self._call_reader(Path(path_or_url))
        path = Path(path_or_url).expanduser()
        if not path.exists():
            raise InputError(f"{path} does not exist. Check the path.")
        self.ledger.checksums = (
            {path.name: get_cached_sha256(path)} if path.is_file() else compute_directory_checksums(path)
        )
        return self._call_reader(path)

    def _read_dataset(self, dataset: catalog.DataSet) -> list[Record]:
        directory = dataset.fetch()
        self.ledger.checksums = dict(dataset.files)
        reader = self.reader if isinstance(self.reader, partial) else partial(self.reader)
        # The cache key covers only lexsem's source code, so the records of another package's reader are not cached.
        if not dataset.cache_records or not reader.func.__module__.startswith("lexsem."):
            return self._call_reader(directory)
        code_versions = (compute_code_fingerprint("corpora"), version("simplemma"))
        key = compute_fingerprint(dataset.files, reader.func.__name__, reader.keywords, self.options, code_versions)
        cache_path = get_cache_path("records", f"{dataset.name}-{key}.pickle")
        if not cache_path.exists():
            with write_atomically(cache_path) as temporary_path:
                temporary_path.write_bytes(pickle.dumps((self._call_reader(directory), self.ledger)))
        records, self.ledger = pickle.loads(cache_path.read_bytes())
        return records

    def _call_reader(self, path: Path) -> list[Record]:
        records = list(self.reader(path, self.ledger, **self.options))
        if not records:
            raise InputError(f"{path} has no usable row. {self.ledger.format_summary()}")
        return records


def _bind_options(reader: Callable[..., object], language: str | None, options: dict[str, Any]) -> dict[str, Any]:
    """Returns the keyword arguments for `reader`. A language that a `partial` binds overrides `language`."""
    parameters = inspect.signature(reader).parameters
    accepts_any_keyword = any(parameter.kind is parameter.VAR_KEYWORD for parameter in parameters.values())
    if not accepts_any_keyword and (unknown_names := [name for name in options if name not in parameters]):
        raise InputError(f"data.{unknown_names[0]} is not a setting of this data's reader. Remove it.")
    if isinstance(reader, partial) and "language" in reader.keywords:
        language = normalize_language(reader.keywords["language"])
    return options | {"language": language} if language and "language" in parameters else options
