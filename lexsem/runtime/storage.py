"""The cache directory, file checksums, and atomic writes that tolerate a kill or a concurrent writer."""

import atexit
import hashlib
import os
import shutil
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path

import platformdirs

from lexsem.errors import FatalRunError, InputError


def get_cache_root() -> Path:
    """Returns `LEXSEM_CACHE` or the platform's cache directory, which need not exist or be writable."""
    return Path(os.environ.get("LEXSEM_CACHE") or platformdirs.user_cache_dir("lexsem")).expanduser()


def get_cache_directory(*parts: str) -> Path:
    """Creates and returns the directory `parts` under the cache, or if that is read-only, under a temporary one."""
    directory = get_cache_root().joinpath(*parts)
    if not is_writable(directory):
        directory = _create_temporary_cache(get_cache_root()).joinpath(*parts)
    directory.mkdir(parents=True, exist_ok=True)
    return directory


def get_cache_path(*parts: str) -> Path:
    """Returns the entry `parts` of the cache if it is readable, and otherwise a path at which it can be written."""
    path = get_cache_root().joinpath(*parts)
    return path if os.access(path, os.R_OK) else get_cache_directory(*parts[:-1]) / parts[-1]


@cache
def _create_temporary_cache(root: Path) -> Path:
    directory = tempfile.mkdtemp(prefix="lexsem-cache-")
    atexit.register(shutil.rmtree, directory, ignore_errors=True)
    print(
        f"Warning: the cache {root} is not writable, so new entries are temporary. Set LEXSEM_CACHE.", file=sys.stderr
    )
    return Path(directory)


def is_writable(directory: Path) -> bool:
    """Returns whether files can be created in `directory`, or if it does not exist, in its nearest existing parent."""
    directory = directory.absolute()
    existing_path = next(path for path in (directory, *directory.parents) if path.exists())
    return existing_path.is_dir() and os.access(existing_path, os.W_OK | os.X_OK)


def require_writable(directory: Path) -> None:
    """Raises an `InputError` if files cannot be created in `directory`."""
    if not is_writable(directory):
        raise FatalRunError(
            f"{directory.absolute()} is not a writable directory. Check its permissions, or choose another."
        )


def is_offline() -> bool:
    """Returns whether `LEXSEM_OFFLINE` disables the download of data sets."""
    return os.environ.get("LEXSEM_OFFLINE", "0") not in ("", "0")


def compute_sha256(path: Path) -> str:
    """Returns the SHA-256 of a file's content, in hexadecimal."""
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def get_cached_sha256(path: Path) -> str:
    """Returns `compute_sha256(path)`, which is recomputed only after the file system reports a change."""
    status = path.stat()
    file_state = (path.resolve(), status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns)
    cache_entry = get_cache_root() / "checksums" / compute_fingerprint(*file_state)
    with suppress(OSError):
        return cache_entry.read_text()
    checksum = compute_sha256(path)
    # A recently changed file could change again within the resolution of the file system's timestamps.
    if time.time() - status.st_ctime > 2:
        with suppress(OSError), write_atomically(cache_entry) as temporary_path:
            temporary_path.write_text(checksum)
    return checksum


def compute_fingerprint(*values: object) -> str:
    """Returns a stable 32-digit hash of `values`, each of which must be fully described by its `repr`."""
    return hashlib.sha256(repr(values).encode()).hexdigest()[:32]


def compute_code_fingerprint(subpackage: str) -> str:
    """Returns a hash of the source of `subpackage` and of the record types, for use in cache keys."""
    package = Path(__file__).parents[1]
    sources = [*sorted((package / subpackage).rglob("*.py")), package / "records.py", package / "usage.py"]
    return compute_fingerprint(*map(compute_sha256, sources))


@contextmanager
def write_atomically(path: Path) -> Iterator[Path]:
    """Yields a temporary path for a file or directory, which replaces `path` only if the block succeeds."""
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        with tempfile.TemporaryDirectory(dir=path.parent, prefix=".partial-") as temporary_directory:
            temporary_path = Path(temporary_directory, path.name)
            yield temporary_path
            temporary_path.replace(path)
    except OSError as error:
        # The error of a failed write has no file name, or the temporary one.
        if error.errno and (error.filename is None or ".partial-" in str(error.filename)):
            error.filename = str(path)
        raise


def validate_export_directory(directory: str | Path) -> Path:
    """Returns `directory` with `~` expanded, and raises `InputError` unless it is new or empty."""
    directory = Path(directory).expanduser()
    if directory.exists() and (directory.is_file() or any(directory.iterdir())):
        raise InputError(f"{directory} is in use. Export to a new or empty directory.")
    return directory
