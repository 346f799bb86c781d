"""Logging to Weights & Biases, which is offline by default."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from lexsem.errors import InputError
from lexsem.results import Result

_DATA_DIRECTORY_VARIABLE = "WANDB_DATA_DIR"
# A table's key becomes a file name, and Windows allows none of these in one.
_INVALID_FILE_NAME_CHARACTERS = re.compile(r'[<>:"/\\|?*]')


@contextmanager
def start_tracking(run_directory: Path, config: dict[str, Any], **options: Any) -> Iterator[Any]:
    """Starts a new W&B run in `run_directory`, and finishes it on exit. `options` are passed to `wandb.init`."""
    os.environ.setdefault("WANDB_ERROR_REPORTING", "false")
    import wandb

    is_online = options.get("mode") == "online"
    settings = wandb.Settings(silent=not is_online, console="off")
    # The run is not used as a context manager, since that prints a traceback even for an `InputError`.
    try:
        run, exit_code = (
            wandb.init(dir=run_directory, config=config, reinit="create_new", settings=settings, **options),
            1,
        )
    except (wandb.Error, ValueError) as error:
        raise InputError(
            f"W&B could not start: {error}\nCheck the logger settings, or set logger.mode=disabled."
        ) from None
    try:
        with _stage_artifacts_in(run_directory / "wandb"):
            yield run
        exit_code = 0
    finally:
        run.finish(exit_code=exit_code)


@contextmanager
def _stage_artifacts_in(directory: Path) -> Iterator[None]:
    """Sets the variable that W&B reads whenever it stages a table. The default is the user's data directory."""
    previous_value = os.environ.get(_DATA_DIRECTORY_VARIABLE)
    os.environ[_DATA_DIRECTORY_VARIABLE] = str(directory.absolute())
    try:
        yield
    finally:
        if previous_value is None:
            del os.environ[_DATA_DIRECTORY_VARIABLE]
        else:
            os.environ[_DATA_DIRECTORY_VARIABLE] = previous_value


def log_result(run: Any, result: Result) -> None:
    """Logs the metrics and the non-empty tables of `result` to the W&B `run`."""
    import wandb

    run.summary.update(result.get_metrics())
    for table in filter(lambda table: table.rows, result.tables):
        key = _INVALID_FILE_NAME_CHARACTERS.sub("_", table.title)
        run.log({key: wandb.Table(list(table.rows[0]), [list(row.values()) for row in table.rows])})
