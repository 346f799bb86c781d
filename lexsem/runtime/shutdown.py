"""Ends a command's process without the interpreter's finalization."""

import atexit
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress


@contextmanager
def skip_finalization() -> Iterator[None]:
    """Makes the process exit with the block's status once its threads and the block's `atexit` handlers have finished.

    Finalization would free the million objects of torch and `transformers`, which takes a quarter of a short command.
    Enter this block before any library is imported, since handlers that were registered earlier do not run.
    """
    status = 1

    def exit_process() -> None:
        for stream in filter(None, (sys.stdout, sys.stderr)):
            with suppress(OSError, ValueError):
                stream.flush()
        os._exit(status)

    atexit.register(exit_process)
    try:
        yield
        status = 0
    except SystemExit as request:
        status = request.code if isinstance(request.code, int) else int(request.code is not None)
        raise
