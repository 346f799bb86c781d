"""The base class of every LightningModule: the optimizer, and validation that is sharded over the ranks."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any

import torch
from pytorch_lightning import LightningModule
from pytorch_lightning.utilities import move_data_to_device

from lexsem.checkpoints.trained_model import TrainedModel
from lexsem.models.config import OptimizationConfig
from lexsem.runtime.distributed import gather_rows


class TrainingModule[Model: TrainedModel, Batch, Output](LightningModule, ABC):
    """Trains `model`. A subclass implements `training_step`, `predict_validation_batch` and `score_validation`.

    Args:
        model: The model that checkpoints store.
        optimization: The optimizer's settings.
    """

    def __init__(self, model: Model, optimization: OptimizationConfig) -> None:
        super().__init__()
        # A pretrained network is loaded in evaluation mode, and Lightning would leave its dropout off.
        self.model, self.optimization = model.train(), optimization
        self._validation_outputs: dict[int, Output] = {}

    @abstractmethod
    def predict_validation_batch(self, batch: Batch, batch_index: int) -> Output:
        """Returns what `score_validation` needs from one batch. `batch_index` counts the batches of all ranks."""

    @abstractmethod
    def score_validation(self, outputs: list[Output]) -> Mapping[str, float | torch.Tensor]:
        """Returns the metrics to log, by keys such as `validation/accuracy`.

        It runs on every rank, with the output of each validation batch exactly once, in order and on the CPU.
        """

    def get_total_steps(self) -> float:
        """Returns the number of optimizer steps that the learning rate schedule spans."""
        return self.trainer.estimated_stepping_batches

    def validation_step(self, batch: Batch, batch_index: int) -> None:
        global_index = batch_index * self.trainer.world_size + self.global_rank
        output = self.predict_validation_batch(batch, global_index)
        loader: Any = self.trainer.val_dataloaders
        if global_index < len(loader.dataset):  # Later indices pad this rank's shard.
            self._validation_outputs[global_index] = output

    def on_validation_epoch_end(self) -> None:
        local_outputs = move_data_to_device(list(self._validation_outputs.values()), torch.device("cpu"))
        outputs = gather_rows(list(self._validation_outputs), local_outputs)
        self._validation_outputs.clear()
        self.log_dict({key: float(value) for key, value in self.score_validation(outputs).items()}, prog_bar=True)

    def configure_optimizers(self) -> Any:
        config = self.optimization
        parameters = [parameter for parameter in self.model.parameters() if parameter.requires_grad]
        groups = [
            {"params": [tensor for tensor in parameters if tensor.ndim > 1], "weight_decay": config.weight_decay},
            {"params": [tensor for tensor in parameters if tensor.ndim <= 1], "weight_decay": 0.0},
        ]
        optimizer = torch.optim.AdamW(groups, lr=config.lr, betas=(config.betas[0], config.betas[1]), fused=True)
        # Under mixed precision, Lightning rejects gradient clipping for an optimizer that can unscale gradients.
        optimizer._step_supports_amp_scaling = False
        total_steps = self.get_total_steps()
        # A lambda, since the scheduler would store the attributes of any other callable in the checkpoint.
        scheduler = torch.optim.lr_scheduler.LambdaLR(
            optimizer, lambda step: config.compute_lr_factor(step, total_steps)
        )
        return {"optimizer": optimizer, "lr_scheduler": {"scheduler": scheduler, "interval": "step"}}
