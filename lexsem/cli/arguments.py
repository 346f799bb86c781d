"""Passes `KEY=VALUE` arguments to a function as keywords. A value is plain text: Hydra's grammar does not apply."""

import inspect
import os
import re
import shutil
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from lexsem.errors import InputError
from lexsem.runtime.storage import require_writable

_CONFIG_KEY = re.compile(
    r"(?<![\w./\\'-])(?:data\.(?=columns\.|encoding\b|language\b)|encoder\.(?=marks|pooling|precision|scope|device)"
    r"|(?P<path>data\.path\b)|(?P<name>encoder\.name\b))"
)


def call_command(command: str, function: Callable[..., None], arguments: Sequence[str]) -> None:
    """Calls `function` with `arguments`, or prints its docstring for `--help`.

    Args:
        command: The name of the command, for error messages.
        function: Its keywords that are annotated as `int` or `bool` are converted to that type.
        arguments: `KEY=VALUE` is a keyword argument, unless it is a directory's name. Any other text is positional.
    """
    if {"--help", "-h"} & set(arguments):
        print(inspect.getdoc(function))
        return
    signature = inspect.signature(function)
    # `Path.is_dir` fails on a long text.
    assignments = [text for text in arguments if "=" in text and not os.path.isdir(text)]  # noqa: PTH112
    positional = [text for text in arguments if text not in assignments]
    keywords: dict[str, Any] = {}
    for key, value in (text.split("=", 1) for text in assignments):
        if key in keywords:
            raise InputError(f"lexsem {command}: {key}= is given more than once. Give it once.")
        if not value and (key in signature.parameters or key.startswith("columns.")):
            raise InputError(f"lexsem {command}: {key}= is empty. Give it a value, or leave it out.")
        keywords[key] = value
    try:
        signature.bind(*positional, **keywords)
    except TypeError as error:
        raise InputError(f"lexsem {command}: {error}. See lexsem {command} --help.") from error
    for key, parameter in signature.parameters.items():
        if key in keywords and parameter.annotation in (bool, int, int | None):
            keywords[key] = (_parse_boolean if parameter.annotation is bool else _parse_integer)(key, keywords[key])
    function(*positional, **keywords)


def _parse_boolean(key: str, text: str) -> bool:
    if text.lower() not in ("true", "false"):
        raise InputError(f"{key} is {text!r}: it must be true or false.")
    return text.lower() == "true"


def _parse_integer(key: str, text: str) -> int:
    if not text.isdecimal():
        raise InputError(f"{key} is {text!r}: it must be a non-negative integer.")
    return int(text)


def parse_list(text: str | None) -> list[str]:
    """Returns the items of `a,b` or `[a,b]`."""
    return [item.strip() for item in (text or "").strip("[]").split(",") if item.strip()]


def validate_output_path(name: str, overwrite: bool) -> Path:
    """Returns the path `name` if a file can be written there. An existing file needs `overwrite`."""
    path = Path(name).expanduser()
    if path.is_dir() or (path.exists() and not overwrite):
        raise InputError(f"{path} exists. Choose another output, or for a file, add overwrite=true.")
    require_writable(path.parent)
    require_free_space(path, byte_count=1)
    return path


def require_free_space(path: Path, byte_count: int) -> None:
    """Raises `InputError` if the file system that will hold `path` has fewer than `byte_count` bytes free."""
    usage = shutil.disk_usage(next(parent for parent in path.absolute().parents if parent.exists()))
    # Some network file systems report a size of 0.
    if usage.total and usage.free < byte_count:
        raise InputError(
            f"The disk is full: {path} needs {byte_count:,} or more bytes, and {usage.free:,} are free. "
            "Free some space, or choose another output."
        )


def pop_columns(keywords: dict[str, str]) -> dict[str, str]:
    """Removes the `columns.COLUMN` arguments from `keywords`, and returns their values by COLUMN."""
    return {key.removeprefix("columns."): keywords.pop(key) for key in list(keywords) if key.startswith("columns.")}


@contextmanager
def translate_setting_names() -> Iterator[None]:
    """Replaces config keys in an `InputError`, such as `data.path`, with the arguments of `predict` and `embed`."""
    try:
        yield
    except InputError as error:
        error.args = (
            _CONFIG_KEY.sub(lambda match: "input" if match["path"] else "encoder" if match["name"] else "", str(error)),
        )
        raise
