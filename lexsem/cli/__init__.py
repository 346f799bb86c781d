"""The `lexsem` command, and the entry points behind `train.py` and `evaluate.py`."""

import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module

from lexsem.errors import find_input_error
from lexsem.plugins import import_plugins
from lexsem.runtime.memory import configure_memory_allocation
from lexsem.runtime.shutdown import skip_finalization

# Hydra composes the first two. Each of the others is the function `run_command` of the module with its name.
_COMMANDS = {
    "train": "train a model and test it",
    "evaluate": "run a study, or test a trained model again",
    "predict": "use a trained model on a table or on one item",
    "embed": "write the vectors of words in context",
    "score": "score the definitions of any system",
    "compare": "compare runs, or the jobs of a sweep",
    "results": "compare runs with the results of the theses",
    "list": "show the experiments and data sets",
}
_BROKEN_PIPE_STATUS = 141  # 128 + SIGPIPE, as a shell reports it


def run_process(command: str | None = None) -> None:
    """Runs `command`, or else the one that the first argument names, as the only work of this process."""
    with skip_finalization():
        if command:
            launch(command)
        else:
            main()


def main() -> None:
    """Runs the command that the first argument names, or prints the list of commands."""
    if len(sys.argv) < 2 or sys.argv[1] not in _COMMANDS:
        with _report_input_errors():
            print("usage: lexsem COMMAND [--help] [KEY=VALUE ...]\n")
            print("\n".join(f"  {name:<10}{summary}" for name, summary in _COMMANDS.items()))
        sys.exit(0 if sys.argv[1:] in (["--help"], ["-h"]) else 2)
    launch(sys.argv.pop(1))


def launch(command: str) -> None:
    """Runs `command` with the process's arguments."""
    configure_memory_allocation()
    if isinstance(sys.stdout, io.TextIOWrapper):
        # On Windows, a pipe's default encoding lacks most characters. A file name need not be valid UTF-8.
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    # Otherwise a download reports library versions to the Hub, and loading an old model requests its conversion.
    for name in ("HF_HUB_DISABLE_TELEMETRY", "DISABLE_SAFETENSORS_CONVERSION"):
        os.environ.setdefault(name, "1")
    # Importing bm25s starts JAX where that is installed, which would take three quarters of a GPU's memory.
    os.environ.setdefault("JAX_PLATFORMS", "cpu")
    with _report_input_errors():
        import_plugins()
        if command in ("train", "evaluate"):
            from lexsem.cli.composed import run_composed

            run_composed(command)
        else:
            from lexsem.cli.arguments import call_command

            call_command(command, import_module(f"lexsem.cli.{command}").run_command, sys.argv[1:])


@contextmanager
def _report_input_errors() -> Iterator[None]:
    """Exits with a message in place of a traceback for an error that the user can fix."""
    try:
        try:
            yield
        finally:
            _flush_stdout()
    except BrokenPipeError:
        sys.exit(_BROKEN_PIPE_STATUS)
    except KeyboardInterrupt:
        sys.exit("Stopped.")
    except Exception as error:
        if cause := find_input_error(error):
            sys.exit(f"Error: {cause}")
        raise


def _flush_stdout() -> None:
    """Raises any write error now, and discards the buffer so that the interpreter does not report it again on exit."""
    try:
        if sys.stdout:
            sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise
