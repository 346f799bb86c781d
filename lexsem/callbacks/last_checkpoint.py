import signal
import threading
import time
from pathlib import Path
from typing import Any

import torch
from pytorch_lightning import Callback, LightningModule, Trainer

from lexsem.bounds import NonNegativeFloat
from lexsem.checkpoints.stored_runs import format_resume_hint


class LastCheckpoint(Callback):
    """Writes `last.ckpt`, from which training resumes exactly as it would have continued.

    It is written after each validation, periodically, and on SIGTERM or Ctrl-C, which then end the run. That always
    happens just before a batch, when no validation or gradient accumulation is in progress.

    Args:
        dirpath: The checkpoint directory.
        every_minutes: The maximum time between two writes.
        save_weights_only: Whether the checkpoint at the end of training omits the optimizer's state.
    """

    def __init__(self, dirpath: Path, every_minutes: NonNegativeFloat = 5, save_weights_only: bool = False) -> None:
        self.path, self.interval_seconds, self.save_weights_only = (
            dirpath / "last.ckpt",
            60 * every_minutes,
            save_weights_only,
        )
        self.next_save_time, self.stop_requested, self.is_before_batch = 0.0, False, False
        self.random_states: list[list[torch.Tensor]] = []

    def on_train_start(self, trainer: Trainer, module: LightningModule) -> None:
        self.next_save_time = time.monotonic() + self.interval_seconds
        if self.random_states:
            # Lightning restores only a loader that it has not yet built to count the steps.
            loader: Any = trainer.train_dataloader
            loader.load_state_dict({"done": trainer.fit_loop.epoch_loop.batch_progress.current.ready})
        if threading.current_thread() is threading.main_thread():
            # Lightning restores the previous handlers when training ends.
            for signal_number in (signal.SIGTERM, signal.SIGINT):
                signal.signal(signal_number, self._request_stop)

    def _request_stop(self, signal_number: int, _frame: Any) -> None:
        self.stop_requested = True
        if signal_number == signal.SIGINT:
            signal.signal(signal.SIGINT, signal.default_int_handler)  # A second Ctrl-C does not wait.

    def on_validation_end(self, trainer: Trainer, module: LightningModule) -> None:
        self.next_save_time = 0.0

    def on_train_batch_start(self, trainer: Trainer, module: LightningModule, batch: Any, batch_index: int) -> None:
        if self.random_states:
            _set_random_state(module.device, self.random_states[trainer.global_rank % len(self.random_states)])
            self.random_states = []
            if trainer.progress_bar_callback:  # It did not receive the start of the epoch.
                trainer.progress_bar_callback.on_train_epoch_start(trainer, module)
        if batch_index % trainer.accumulate_grad_batches:
            return
        flags = torch.tensor(
            [time.monotonic() >= self.next_save_time, self.stop_requested], dtype=torch.float, device=module.device
        )
        should_save, should_stop = trainer.strategy.reduce(flags, reduce_op="sum").tolist()
        if should_save or should_stop:
            self._save(trainer, module, batch_index)
        if should_stop:
            raise SystemExit(f"Stopped at step {trainer.global_step}. {format_resume_hint(self.path.parent)}")

    def _save(self, trainer: Trainer, module: LightningModule, batch_index: int) -> None:
        self.random_states = [_get_random_state(module.device)] * trainer.world_size
        if trainer.world_size > 1:
            torch.distributed.all_gather_object(self.random_states, self.random_states[0])
        loader: Any = trainer.train_dataloader
        loader.completed_count, self.is_before_batch = batch_index, True
        trainer.save_checkpoint(self.path, weights_only=False)
        self.next_save_time, self.is_before_batch, self.random_states = (
            time.monotonic() + self.interval_seconds,
            False,
            [],
        )

    def on_save_checkpoint(self, trainer: Trainer, module: LightningModule, checkpoint: dict[str, Any]) -> None:
        if self.is_before_batch:
            # Lightning has counted the batch as started, and would skip it on resuming.
            progress = checkpoint["loops"]["fit_loop"]["epoch_loop.batch_progress"]
            for counts in (progress["total"], progress["current"]):
                counts["ready"] -= 1
            progress["is_last_batch"] = False

    def finish(self, trainer: Trainer) -> None:
        """Writes the final checkpoint, and exits if a signal arrived after the last batch started."""
        trainer.save_checkpoint(self.path, weights_only=self.save_weights_only)
        if trainer.strategy.reduce_boolean_decision(self.stop_requested, all=False):
            raise SystemExit(f"Stopped after training. {format_resume_hint(self.path.parent)}")

    def state_dict(self) -> dict[str, Any]:
        return {"random_states": self.random_states}

    def load_state_dict(self, state_dict: dict[str, Any]) -> None:
        self.random_states = state_dict["random_states"]


def _get_random_state(device: torch.device) -> list[torch.Tensor]:
    return [torch.get_rng_state(), *([torch.cuda.get_rng_state(device)] if device.type == "cuda" else [])]


def _set_random_state(device: torch.device, state: list[torch.Tensor]) -> None:
    torch.set_rng_state(state[0])
    if device.type == "cuda" and len(state) > 1:
        torch.cuda.set_rng_state(state[1], device)
