"""Reading of run directories."""

import json
import shlex
from collections.abc import Iterable
from contextlib import AbstractContextManager, chdir
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Self

from lexsem.checkpoints.migrations import migrate_config
from lexsem.errors import InputError

RUN_RECORD_FILE = "run.json"
SWEEP_RECORD_FILE = "multirun.yaml"
ERROR_FILE = "error.txt"  # The error message of a failed sweep job.
RESULT_FILES = ("metrics.json", "predictions.jsonl", "report.html", "resamples.npz")


@dataclass(frozen=True)
class StoredRun:
    """A run directory and the content of its `run.json`, in the current format or an earlier one."""

    directory: Path
    record: dict[str, Any]

    @classmethod
    def read(cls, directory: Path) -> Self:
        """Returns the run in `directory`, or raises `InputError` if it has no valid `run.json`."""
        try:
            record = json.loads((directory / RUN_RECORD_FILE).read_text(encoding="utf-8"))
        except (FileNotFoundError, NotADirectoryError, ValueError, RecursionError) as error:
            raise InputError(f"{directory} is not a run directory: it has no readable {RUN_RECORD_FILE}.") from error
        if not isinstance(record, dict) or not isinstance(record.get("config"), dict) or "command" not in record:
            raise InputError(
                f"{directory / RUN_RECORD_FILE} is not the record of a lexsem run: it lacks `config` or `command`."
            )
        return cls(directory, record)

    @classmethod
    def find_in_directory(cls, directory: Path) -> list[Self]:
        """Returns the run in `directory`, or else the runs below it, with numbered subdirectories in numeric order."""
        if (directory / RUN_RECORD_FILE).exists():
            return [cls.read(directory)]
        subdirectories = sorted(directory.glob("*/"), key=lambda path: (len(path.name), path.name))
        return [
            run
            for subdirectory in subdirectories
            if not subdirectory.name.startswith(".")
            for run in cls.find_in_directory(subdirectory)
        ]

    @classmethod
    def find_in_directories(cls, directories: Iterable[str]) -> list[Self]:
        """Returns the distinct runs in `directories`, and raises `InputError` if a directory contains none."""
        runs: dict[Path, Self] = {}
        for directory in (Path(name).expanduser() for name in directories):
            if not (directory_runs := cls.find_in_directory(directory)):
                raise InputError(f"{directory} contains no run.")
            runs |= {run.directory.resolve(): run for run in directory_runs}
        return list(runs.values())

    @property
    def initial_format_version(self) -> int:
        """The format of the release that composed the config. Resuming keeps it, while `format_version` rises."""
        return self.record.get("initial_format", self.format_version)

    @property
    def format_version(self) -> int:
        """The format that the run was stored in. Records before format 3 have no `format` key."""
        return self.record.get("format", 2)

    @property
    def config(self) -> dict[str, Any]:
        """A copy of the run's resolved config, migrated to the current format."""
        return migrate_config(self.record["config"], self.format_version)

    @property
    def command(self) -> str:
        return self.record["command"]

    @property
    def finished(self) -> bool:
        return "seconds" in self.record

    @property
    def has_outputs(self) -> bool:
        """Whether the run finished, or it or one of its folds wrote a checkpoint or a result."""
        directories = [self.directory, *self.directory.glob("fold-*/")]
        patterns = (*RESULT_FILES, "checkpoints/*.ckpt")
        return self.finished or any(any(directory.glob(pattern)) for directory in directories for pattern in patterns)

    @property
    def modification_time(self) -> float:
        """The time of the last write to `run.json`, in seconds since the epoch."""
        return (self.directory / RUN_RECORD_FILE).stat().st_mtime

    @property
    def error(self) -> str:
        """The error message of a failed sweep job, or an empty string."""
        path = self.directory / ERROR_FILE
        return path.read_text(encoding="utf-8") if path.exists() else ""

    @cached_property
    def metrics(self) -> dict[str, float]:
        """The content of `metrics.json`, or an empty dict if the run has not finished."""
        try:
            return json.loads((self.directory / "metrics.json").read_text(encoding="utf-8")) if self.finished else {}
        except (OSError, ValueError) as error:
            raise InputError(f"The run in {self.directory} has no readable metrics.json.") from error


def get_tested_split(config: dict[str, Any]) -> str:
    """Returns the name of the split that a run with `config` is scored on."""
    return (config.get("evaluation") or config.get("study", {})).get("split", "test")


def restore_working_directory(directory: str) -> AbstractContextManager[None]:
    """Returns a context manager that changes to a run's original working `directory`, if it still exists.

    A resumed run needs this, since the paths in its config may be relative.
    """
    return chdir(directory if Path(directory).is_dir() else ".")


def require_checkpoint_file(name: str | Path) -> Path:
    """Returns `name` as a path, or raises `InputError` if it is not a file. This does not import torch."""
    if not (path := Path(str(name)).expanduser()).is_file():
        raise InputError(f"{path} is not a file. A run saves its model in checkpoints/best.ckpt.")
    return path


def format_resume_hint(directory: Path) -> str:
    """Returns the command that resumes the outermost run, cross-validation or sweep that contains `directory`."""
    while (
        any((directory.parent / name).exists() for name in (RUN_RECORD_FILE, SWEEP_RECORD_FILE))
        and directory.parent != directory
    ):
        directory = directory.parent
    return f"Resume with: lexsem train resume={shlex.quote(str(directory))}"
