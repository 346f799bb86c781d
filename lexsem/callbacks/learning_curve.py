from typing import Any

from pytorch_lightning import Callback, LightningModule, Trainer

from lexsem.results import Plot, Result


class LearningCurve(Callback):
    """Records the metric `monitor` after each validation. `values` maps each step to its value."""

    def __init__(self, monitor: str) -> None:
        self.monitor = monitor
        self.values: dict[int, float] = {}

    def on_validation_end(self, trainer: Trainer, module: LightningModule) -> None:
        if not trainer.sanity_checking:
            self.values[trainer.global_step] = float(trainer.callback_metrics[self.monitor])

    def state_dict(self) -> dict[str, Any]:
        return {"values": self.values}

    def load_state_dict(self, state_dict: dict[str, Any]) -> None:
        self.values = state_dict["values"]

    def add_to_result(self, result: Result, mode: str) -> None:
        """Adds the plot of the values, and the best one, which is the lowest if `mode` is "min"."""
        if len(self.values) > 1:
            y_label = self.monitor.replace("/", " ")
            result.plots.append(Plot("Learning curve", "step", y_label, {self.monitor: self.values}))
        if self.values:
            result.details[self.monitor.replace("/", "_")] = (min if mode == "min" else max)(self.values.values())
