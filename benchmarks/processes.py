"""Measures a command's wall-clock time, including process startup."""

import os
import shlex
import subprocess
import sys
import tempfile
import time
from pathlib import Path

LEXSEM_COMMAND = shlex.join([sys.executable, "-c", "from lexsem.cli import run_process; run_process()"])
_REUSED_CACHE_SUBDIRECTORIES = ("vectors", "records", "word-vectors")


def measure_cold_and_warm(cold_command: str, warm_command: str, directory: Path, expected_status: int = 0) -> str:
    """Returns two table cells: the seconds of `cold_command` with an empty cache, and those of `warm_command`.

    The second cell is empty if `cold_command` cached nothing. A command that does not exit with `expected_status`
    gets the cell `failed`.
    """
    with tempfile.TemporaryDirectory() as cache_directory:
        cold_seconds = _measure_command(cold_command, directory, cache_directory, expected_status)
        has_entries = any(any(Path(cache_directory, name).glob("*")) for name in _REUSED_CACHE_SUBDIRECTORIES)
        warm_seconds = (
            _measure_command(warm_command, directory, cache_directory, expected_status) if has_entries else ""
        )
        return f"{cold_seconds} | {warm_seconds}"


def _measure_command(command: str, directory: Path, cache_directory: str, expected_status: int) -> str:
    start, environment = time.perf_counter(), os.environ | {"LEXSEM_CACHE": cache_directory}
    process = subprocess.run(shlex.split(command), cwd=directory, env=environment, capture_output=True, text=True)
    if process.returncode != expected_status:
        print(f"{command}\n{process.stderr[-2000:]}", file=sys.stderr)
        return "failed"
    seconds = time.perf_counter() - start
    return f"{seconds:.1f}" if seconds < 10 else f"{seconds:.0f}"
