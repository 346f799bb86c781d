"""Errors that users can fix, and the conversion of other exceptions to them."""

import errno
import re
import traceback
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from reprlib import Repr
from typing import Any, TypeAliasType, get_args

_INSTALL_COMMANDS = {
    "edist": "pip install '.[trees]'",
    "gensim": "python -m lexsem.install_gensim",
    "openai": "pip install '.[endpoint]'",
}
_DISK_FULL_ERRNOS = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
_ACCESS_ERRNOS = (errno.EACCES, errno.EPERM, errno.EROFS)
_SQLITE_STORAGE_ERRORS = ("SQLITE_FULL", "SQLITE_READONLY", "SQLITE_CANTOPEN", "SQLITE_IOERR", "SQLITE_NOTADB")
# The modules in which Lightning checks a Trainer's arguments, and raises a plain ValueError or RuntimeError.
_LIGHTNING_VALIDATORS = re.compile(
    r"(pytorch_lightning|lightning_fabric)\.(trainer\.(setup|connectors\.accelerator_connector)|connector"
    r"|utilities\.device_parser|loops\.fit_loop|callbacks\.(timer|early_stopping))"
)


class InputError(ValueError):
    """An invalid file, setting or argument. The message names the cause and the remedy, and needs no traceback."""


class OutOfMemoryError(InputError):
    """A failed memory allocation. In a sweep, it fails only the job that raised it."""


class FatalRunError(InputError):
    """An error that would fail every run, such as a full disk. It stops a sweep, which can be resumed later."""


def validate_choice(name: str, value: Any, choices: Iterable[Any] | TypeAliasType) -> Any:
    """Returns `value` if it is one of `choices`, and otherwise raises an `InputError` that lists them.

    Args:
        name: The parameter or setting, for the error message.
        value: The value to check.
        choices: The valid values, or an alias of a `Literal`, as in `type Pooling = Literal["mean", "sum"]`.
    """
    valid_values = list(get_args(choices.__value__) if isinstance(choices, TypeAliasType) else choices)
    if value not in valid_values:
        raise InputError(f"The {name} {value!r} is not one of: {', '.join(map(str, valid_values))}.")
    return value


def abbreviate_text(text: str) -> str:
    """Returns `repr(text)`, with its middle replaced by an ellipsis if it exceeds 80 characters."""
    formatter = Repr()
    formatter.maxstring = 80
    return formatter.repr(text)


@contextmanager
def report_missing_dependency() -> Iterator[None]:
    """Converts a failed import of an optional package to an `InputError` that gives the install command."""
    try:
        yield
    except ModuleNotFoundError as error:
        if (package := str(error.name).partition(".")[0]) not in _INSTALL_COMMANDS:
            raise
        raise InputError(f"This feature requires {package}. Install it with: {_INSTALL_COMMANDS[package]}") from error


def find_input_error(error: BaseException | None) -> InputError | None:
    """Returns the `InputError` in the cause chain of `error`, as when Hydra wraps one, or None for a bug.

    A failed allocation, an operating system error and a Trainer setting that Lightning rejects are converted to one.
    """
    while error is not None and not isinstance(error, InputError):
        if isinstance(error, MemoryError) or re.search("out of memory|can't allocate memory", str(error)):
            return OutOfMemoryError("Out of memory. Reduce datamodule.batch_tokens, or use a smaller model.")
        if isinstance(error, OSError):
            return _convert_os_error(error)
        if getattr(error, "sqlite_errorname", "").startswith(_SQLITE_STORAGE_ERRORS):
            return FatalRunError(f"An SQLite database failed: {error}. Check the disk space and the permissions.")
        if _is_lightning_misconfiguration(error):
            return InputError(f"Lightning rejected a trainer or callbacks setting: {error}")
        error = error.__cause__
    return error


def list_traceback_modules(error: BaseException) -> list[str]:
    """Returns the module name of each frame in the traceback of `error`, the raising frame last."""
    return [frame.f_globals.get("__name__", "") for frame, _ in traceback.walk_tb(error.__traceback__)]


def _convert_os_error(error: OSError) -> InputError:
    if error.errno in _DISK_FULL_ERRNOS:
        return FatalRunError(f"The disk is full: {error}. Existing files are intact. Free disk space and retry.")
    message = f"{error.filename}: {error.strerror}" if error.filename and error.strerror else str(error)
    if error.errno in _ACCESS_ERRNOS:
        return FatalRunError(f"{message}. Check the permissions, or choose another path.")
    return InputError(f"{message.rstrip('.')}.")


def _is_lightning_misconfiguration(error: BaseException) -> bool:
    """Returns whether Lightning rejected a setting. Names are compared, since importing Lightning imports torch."""
    if type(error).__name__ == "MisconfigurationException":
        return True
    modules = list_traceback_modules(error)
    return type(error) in (ValueError, RuntimeError) and bool(modules and _LIGHTNING_VALIDATORS.fullmatch(modules[-1]))
