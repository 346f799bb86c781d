"""A job owns a run directory: it locks it, records its progress in `run.json`, and writes its results."""

import json
import math
import platform
import secrets
import shlex
import shutil
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from importlib.metadata import version
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from lexsem.checkpoints.migrations import FORMAT_VERSION
from lexsem.checkpoints.stored_runs import ERROR_FILE, RESULT_FILES, RUN_RECORD_FILE, StoredRun
from lexsem.corpora.corpus import Corpus
from lexsem.errors import FatalRunError, InputError
from lexsem.reporting.report import Report
from lexsem.reporting.tracking import log_result, start_tracking
from lexsem.results import Result
from lexsem.runner.instantiation import Config
from lexsem.runner.ranks import ProcessRank
from lexsem.runner.registered_metrics import add_registered_metrics
from lexsem.runtime.storage import require_writable, write_atomically

LOCK_TIMEOUT_SECONDS = 30  # A run that received a stop signal may still be writing its checkpoint.
_RECORDED_PACKAGES = (
    "lexsem",
    "torch",
    "transformers",
    "tokenizers",
    "pytorch-lightning",
    "hydra-core",
    "sacrebleu",
    "simplemma",
)


@dataclass
class Job:
    """One run.

    Attributes:
        config: The resolved config.
        directory: The run directory.
        command: The command line that started the run.
        resuming: Whether `directory` may have outputs of the same command, from which the run continues.
        start_time: The value of `time.monotonic` when the job was created.
        previous_run: The run that this job continues, if any.
        progress: What `save_progress` has recorded, in this process or in `previous_run`.
    """

    config: Config
    directory: Path
    command: str = ""
    resuming: bool = False
    start_time: float = field(default_factory=time.monotonic)

    def __post_init__(self) -> None:
        self._node_count = self.config.get("trainer", {}).get("num_nodes", 1)
        self._initial_run = stored_run = self._read_stored_run()
        can_resume = stored_run and stored_run.has_outputs and _is_same_command(stored_run.command, self.command)
        self.previous_run = previous_run = stored_run if self.resuming and can_resume else None
        # On another node, rank zero may have written to a shared directory already.
        if not previous_run and self.rank.is_global_zero:
            self._require_no_outputs()
        if not (previous_run and previous_run.finished):
            require_writable(self.directory)
        if previous_run and "trainer" in self.config:
            # A resumed sweep composes the current defaults, which may differ from those that training began with.
            self.config = previous_run.config
        self.progress: dict[str, Any] = dict(previous_run.record.get("progress", {})) if previous_run else {}

    @property
    def rank(self) -> ProcessRank:
        """The rank of the calling process."""
        return ProcessRank.from_environment(self._node_count)

    @property
    def checkpoint_directory(self) -> Path:
        return self.directory / "checkpoints"

    def get_stored_metrics(self) -> dict[str, float]:
        """Returns the metrics of `previous_run` if it finished, and otherwise an empty dict."""
        return self.previous_run.metrics if self.previous_run else {}

    @contextmanager
    def start(self, corpus: Corpus[Any]) -> Iterator[Any]:
        """On rank zero, locks the directory, writes `run.json` and yields the W&B run. Other ranks get None."""
        if not self.rank.is_global_zero:
            yield None
            return
        with self._lock_directory():
            if self._read_stored_run() != self._initial_run:
                raise FatalRunError(f"Another process has just written to {self.directory}. Try again.")
            if self.previous_run and self.previous_run.record["data"]["checksums"] != corpus.ledger.checksums:
                raise InputError(
                    f"{corpus.title} has changed since the run in {self.directory} began. Start a new one."
                )
            self.save_progress(corpus, wandb_id=self.progress.get("wandb_id") or secrets.token_hex(4))
            wandb_options = {"id": self.progress["wandb_id"], "resume": "allow"} | self.config["logger"]
            (self.directory / ERROR_FILE).unlink(missing_ok=True)
            with start_tracking(self.directory, self.config, **wandb_options) as wandb_run:
                yield wandb_run

    def save_progress(self, corpus: Corpus[Any], **progress: Any) -> None:
        """Adds JSON values to `progress`, and writes `run.json`."""
        self.progress |= progress
        self._write_record(corpus)

    def finish(self, result: Result, corpus: Corpus[Any], wandb_run: Any, encoder_name: str = "") -> dict[str, float]:
        """Writes `result` to the directory, W&B and the terminal, and returns the contents of `metrics.json`."""
        from lexsem.reporting.files import write_files
        from lexsem.reporting.terminal import print_summary

        add_registered_metrics(result, self.config.get("metrics", ()))
        report = Report(result, corpus, self.config, self.command, encoder_name)
        write_files(report, self.directory)
        log_result(wandb_run, result)
        intervals = {
            metric.key: metric.estimate[1:] for metric in result.figures if not any(map(math.isnan, metric.estimate))
        }
        seconds = round(time.monotonic() - self.start_time, 1)
        self._write_record(corpus, score=result.figures[0].key, intervals=intervals, seconds=seconds)
        print_summary(report, self.directory)
        return result.get_metrics()

    @contextmanager
    def _lock_directory(self) -> Iterator[None]:
        self.directory.mkdir(parents=True, exist_ok=True)
        try:
            lock = FileLock(self.directory / ".lock").acquire(timeout=LOCK_TIMEOUT_SECONDS if self.resuming else 0)
        except Timeout:
            advice = "Resume once it has ended." if self.resuming else "Choose another hydra.run.dir."
            raise FatalRunError(f"The run in {self.directory} is still running. {advice}") from None
        with lock:
            yield

    def _require_no_outputs(self) -> None:
        """A run that failed before it wrote a checkpoint or a result may be replaced."""
        if self._initial_run and self._initial_run.has_outputs:
            raise InputError(f"{self.directory} holds another run. Choose another hydra.run.dir, or leave it out.")
        paths = [*(self.directory / name for name in RESULT_FILES), *self.checkpoint_directory.glob("*.ckpt")]
        if existing_path := next((path for path in paths if path.exists()), None):
            raise InputError(f"The run would overwrite {existing_path}. Choose another hydra.run.dir, or leave it out.")

    def _read_stored_run(self) -> StoredRun | None:
        return StoredRun.read(self.directory) if (self.directory / RUN_RECORD_FILE).exists() else None

    def _write_record(self, corpus: Corpus[Any], **final_entries: Any) -> None:
        record = {
            "command": self.command,
            "config": self.config,
            "versions": {"python": platform.python_version(), **{name: version(name) for name in _RECORDED_PACKAGES}},
            "git_commit": _get_git_commit(),
            "format": FORMAT_VERSION,
            "initial_format": self.previous_run.initial_format_version if self.previous_run else FORMAT_VERSION,
            "directory": str(Path.cwd()),
            "data": vars(corpus.ledger),
            "progress": self.progress,
            **final_entries,
        }
        with write_atomically(self.directory / RUN_RECORD_FILE) as temporary_path:
            temporary_path.write_text(json.dumps(record, indent=2, ensure_ascii=False), encoding="utf-8")


def _is_same_command(first: str, second: str) -> bool:
    return sorted(shlex.split(first)) == sorted(shlex.split(second))


def _get_git_commit() -> str | None:
    """Returns lexsem's own commit, if it runs from a checkout."""
    checkout = Path(__file__).parents[2]
    if not (checkout / ".git").exists() or not shutil.which("git"):
        return None
    command = ["git", "describe", "--always", "--dirty", "--abbrev=40", "--exclude=*"]
    return subprocess.run(command, cwd=checkout, capture_output=True, text=True, check=False).stdout.strip() or None
