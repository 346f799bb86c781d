"""Unpickling with an allowlist of globals, since a pickle can execute arbitrary code."""

import pickle
from collections.abc import Collection
from pathlib import Path
from typing import IO, Any

from lexsem.corpora.lines import require_file
from lexsem.errors import InputError


class RestrictedUnpickler(pickle.Unpickler):
    """An unpickler that raises `InputError` for any class or function outside an allowlist.

    Args:
        file: The pickle, opened in binary mode.
        allowed_globals: The qualified names that the pickle may reference, such as `numpy.dtype`.
        error_hint: A sentence to append to the error message.
    """

    def __init__(self, file: IO[bytes], allowed_globals: Collection[str], error_hint: str) -> None:
        super().__init__(file, encoding="latin1")
        self.allowed_globals, self.error_hint = allowed_globals, error_hint

    def find_class(self, module: str, name: str) -> Any:
        if f"{module}.{name}" not in self.allowed_globals:
            raise InputError(f"The file is a pickle that calls {module}.{name}, so it is not loaded. {self.error_hint}")
        return super().find_class(module, name)


def read_plain_pickle(path: Path) -> Any:
    """Loads a pickle that contains only lists, tuples, dicts, strings and numbers.

    Raises:
        InputError: If the file is missing or corrupted, or references a class or function.
    """
    with require_file(path).open("rb") as file:
        try:
            return RestrictedUnpickler(file, (), f"{path} must contain only built-in data types.").load()
        except (pickle.UnpicklingError, EOFError) as error:
            raise InputError(f"{path} is a truncated or invalid pickle: {error}") from error
