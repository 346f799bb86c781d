"""Runs a function in child processes, which divide the cores and stop when their parent does."""

import gc
import multiprocessing
import os
import signal
import sys
import threading
import traceback
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from multiprocessing.connection import wait
from typing import Any

from lexsem.errors import OutOfMemoryError, find_input_error
from lexsem.runtime.cores import set_thread_count
from lexsem.runtime.memory import configure_memory_allocation

TRAINING_MODULES = (
    "lexsem.runner.fitting",
    "lexsem.reporting.files",
    "lexsem.encoders.transformer.encoder",
    "transformers.modeling_utils",
    "transformers.generation.utils",
    "wandb",
)
"""What nearly every training run imports. Preloading them saves each job of a sweep several seconds."""

_EXIT_TIMEOUT_SECONDS = 60
_CHECKPOINT_TIMEOUT_SECONDS = 90  # below hydra.launcher.signal_delay_s, after which SLURM ends the job


def spawn_workers[Value](
    function: Callable[[], Value],
    environments: Sequence[Mapping[str, str]],
    core_count: int,
    preload: Sequence[str] = (),
) -> Value:
    """Calls `function` in one child process for each of `environments`.

    Args:
        function: A picklable function.
        environments: The environment variables to add in each process.
        core_count: The number of threads of each process.
        preload: Modules that the fork server imports once, for this call and all later ones.

    Returns:
        The value of the first process. The first error of any process is raised instead, and kills the others.
    """
    context: Any = multiprocessing.get_context("spawn" if sys.platform == "win32" else "forkserver")
    multiprocessing.set_forkserver_preload(list(preload))
    children = {}
    with _block_timeout_signal():
        for environment in environments:
            receiver, sender = context.Pipe(duplex=False)
            children[receiver] = context.Process(
                target=_run_child, args=(function, os.environ | environment, core_count, sender)
            )
            children[receiver].start()
            sender.close()
    outcomes: dict[Any, Any] = {}
    with _checkpoint_before_requeue(list(children.values())), _stop_children_on_exit(list(children.values())):
        while pending := [receiver for receiver in children if receiver not in outcomes]:
            for receiver in wait(pending):
                outcomes[receiver] = _receive_outcome(receiver, children[receiver])
                if isinstance(outcomes[receiver], Exception):
                    # The other ranks would block in a collective operation.
                    for child in children.values():
                        child.kill()
                if isinstance(outcomes[receiver], BaseException):
                    raise outcomes[receiver]
    return outcomes[next(iter(children))]


def _receive_outcome(receiver: Any, child: Any) -> Any:
    try:
        outcome = receiver.recv()
    except EOFError:
        child.join()
        if -child.exitcode in (signal.SIGTERM, signal.SIGINT):
            return SystemExit("Stopped.")
        return OutOfMemoryError(f"The run's process was killed (exit code {child.exitcode}), as when memory runs out.")
    child.join(_EXIT_TIMEOUT_SECONDS)
    return outcome


@contextmanager
def _stop_children_on_exit(children: Sequence[Any]) -> Iterator[None]:
    """On any exit from the block, signals the children and waits while they write a checkpoint."""
    installs_handler = (
        signal.getsignal(signal.SIGTERM) == signal.SIG_DFL and threading.current_thread() is threading.main_thread()
    )
    if installs_handler:
        signal.signal(
            signal.SIGTERM, lambda *_: sys.exit("Stopped. To continue training, run: lexsem train resume=DIRECTORY")
        )
    try:
        yield
    finally:
        _stop_children(children)
        if installs_handler:
            signal.signal(signal.SIGTERM, signal.SIG_DFL)


def _stop_children(children: Sequence[Any], timeout_seconds: float | None = None) -> None:
    for child in children:
        child.terminate()
    for child in children:
        child.join(timeout_seconds)


def _get_timeout_signal() -> signal.Signals | None:
    """Returns the signal that announces SLURM's timeout or pre-emption, if submitit handles it in this process."""
    signal_number = getattr(signal, f"SIG{os.environ.get('SUBMITIT_PREEMPT_SIGNAL', 'USR2')}", None)
    is_main_thread = threading.current_thread() is threading.main_thread()
    return signal_number if signal_number and is_main_thread and callable(signal.getsignal(signal_number)) else None


@contextmanager
def _block_timeout_signal() -> Iterator[None]:
    """SLURM signals every process of a job. Those started here inherit the mask, so the signal does not kill them."""
    if not (signal_number := _get_timeout_signal()):
        yield
        return
    previous_mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal_number])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, previous_mask)


@contextmanager
def _checkpoint_before_requeue(children: Sequence[Any]) -> Iterator[None]:
    """Lets the children write `last.ckpt` before submitit's handler requeues the job, which makes SLURM kill them."""
    if not (signal_number := _get_timeout_signal()):
        yield
        return
    requeue_job: Any = signal.getsignal(signal_number)

    def handle_timeout(*arguments: Any) -> None:
        _stop_children(children, _CHECKPOINT_TIMEOUT_SECONDS)
        requeue_job(*arguments)

    signal.signal(signal_number, handle_timeout)
    try:
        yield
    finally:
        signal.signal(signal_number, requeue_job)


def _run_child(function: Callable[[], object], environment: Mapping[str, str], core_count: int, sender: Any) -> None:
    gc.freeze()  # A collection would copy every page of the preloaded modules.
    os.environ.clear()
    os.environ.update(environment)
    set_thread_count(core_count)
    configure_memory_allocation()
    threading.Thread(target=_watch_parent_process, daemon=True).start()
    try:
        outcome = function()
    except (SystemExit, KeyboardInterrupt) as exit_error:
        outcome = SystemExit(str(exit_error) or "Stopped.")
    except Exception as error:
        cause = find_input_error(error)
        outcome = type(cause)(str(cause)) if cause else RuntimeError(traceback.format_exc())
    sender.send(outcome)


def _watch_parent_process() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os.kill(os.getpid(), signal.SIGTERM)
