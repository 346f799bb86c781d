"""Runs the `lexsem` command in this process, or in a process that is forked with the libraries already imported."""

import multiprocessing
import os
import sys
from contextlib import contextmanager
from unittest.mock import patch

from lexsem import cli
from lexsem.runner.processes import TRAINING_MODULES
from tests.overrides import merge_overrides

# What a tiny run imports on first use, which each forked process would otherwise repeat.
_TINY_MODEL_MODULES = [
    *(f"transformers.models.{name}.modeling_{name}" for name in ("bert", "electra", "m2m_100", "t5")),
    "peft",
    "wandb",
    "pandas",
]


def run_command(*arguments):
    with patch.object(sys, "argv", ["lexsem", *merge_overrides(arguments)]):
        cli.main()


@contextmanager
def preload_fork_server():
    """Fixes the modules that this process's fork server imports, whichever sweep, rank or test starts it."""
    multiprocessing.set_forkserver_preload([*TRAINING_MODULES, *_TINY_MODEL_MODULES, "lexsem.cli.composed"])
    with patch.object(multiprocessing, "set_forkserver_preload"):
        yield


def start_command(*arguments, **variables):
    """Returns the started process, which leads a new process group and has `variables` in its environment."""
    # This process's W&B service would outlive a killed run, and keep its id in use.
    environment = {name: value for name, value in os.environ.items() if name != "WANDB_SERVICE"} | variables
    process = multiprocessing.get_context("forkserver").Process(target=_run_in_child, args=(arguments, environment))
    process.start()
    return process


def _run_in_child(arguments, environment):
    os.setsid()
    os.environ.clear()
    os.environ.update(environment)
    run_command(*arguments)
