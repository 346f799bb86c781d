from typing import Any

import torch
from pytorch_lightning import Callback, LightningModule, Trainer

from lexsem.errors import InputError


class FiniteLoss(Callback):
    """Stops a run that has diverged, before any checkpoint has its weights."""

    def __init__(self, monitor: str) -> None:
        self.monitor = monitor

    def on_before_backward(self, trainer: Trainer, module: LightningModule, loss: torch.Tensor) -> None:
        _require_finite(trainer, "the loss is", loss)

    def on_validation_end(self, trainer: Trainer, module: LightningModule) -> None:
        if self.monitor not in trainer.callback_metrics:
            raise InputError(f"monitor.metric is {self.monitor!r}: give one of {', '.join(trainer.callback_metrics)}.")
        _require_finite(trainer, f"{self.monitor} is", trainer.callback_metrics[self.monitor])

    def on_save_checkpoint(self, trainer: Trainer, module: LightningModule, checkpoint: dict[str, Any]) -> None:
        for weights in module.parameters():
            _require_finite(trainer, "weights are", weights.detach().sum())


def _require_finite(trainer: Trainer, subject: str, value: torch.Tensor) -> None:
    if not value.isfinite():
        raise InputError(
            f"Training diverged: at step {trainer.global_step}, {subject} {value.item()}. "
            "Lower model.optimization.lr, or try trainer.precision=32-true."
        )
