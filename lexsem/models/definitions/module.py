"""The LightningModule of every definition model."""

from typing import Any, NamedTuple, Protocol

import torch
from torch import nn

from lexsem.checkpoints.files import omit_base_weights
from lexsem.checkpoints.trained_model import TrainedModel
from lexsem.errors import InputError
from lexsem.models.config import OptimizationConfig
from lexsem.models.module import TrainingModule
from lexsem.processors.definitions import IGNORE_INDEX


class LabelledBatch(Protocol):
    """What the training step reads from a batch."""

    @property
    def labels(self) -> torch.Tensor:
        """[batch, length]: the token that each position predicts, or `IGNORE_INDEX` outside the gloss."""

    @property
    def padded_token_count(self) -> int:
        """The number of tokens that the model processes, including padding."""


class BatchLoss(NamedTuple):
    """The summed negative log-likelihood of a batch's gloss tokens, and their number."""

    nats: torch.Tensor
    token_count: torch.Tensor


class DefinitionModule[Model: TrainedModel](TrainingModule[Model, LabelledBatch, BatchLoss]):
    """Trains by teacher forcing. Logs `validation/perplexity`, which is per token and has no label smoothing.

    Args:
        model: Any architecture whose `forward` maps a batch to the logits of its labels, [batch, length, vocabulary].
        optimization: The optimizer's settings.
        label_smoothing: The label smoothing of the training loss.
    """

    def __init__(self, model: Model, optimization: OptimizationConfig, label_smoothing: float = 0.0) -> None:
        super().__init__(model, optimization)
        self.label_smoothing = label_smoothing
        # Computed before a strategy such as FSDP replaces the parameters.
        self._base_weight_names = model.get_base_weight_names()
        self._stored_weight_names = set(omit_base_weights(self.state_dict(), self._base_weight_names))
        self.strict_loading = not self._base_weight_names

    def on_save_checkpoint(self, checkpoint: dict[str, Any]) -> None:
        checkpoint["state_dict"] = omit_base_weights(checkpoint["state_dict"], self._base_weight_names)

    def on_load_checkpoint(self, checkpoint: dict[str, Any]) -> None:
        """Rejects a checkpoint that lacks a trained tensor, which loading without `strict_loading` would accept."""
        names = checkpoint.get("state_dict", self._stored_weight_names)  # FSDP has already removed this entry.
        if missing_names := sorted(self._stored_weight_names.difference(names)):
            raise InputError(f"The checkpoint does not match the model: it has no tensor {missing_names[0]}.")

    def training_step(self, batch: LabelledBatch) -> torch.Tensor:
        loss = self._compute_mean_loss(batch, self.label_smoothing)
        self.log("train/loss", loss, prog_bar=True)
        # Batches have equal sizes, but unequal fractions of gloss tokens. This gives each token the same weight.
        return loss * (batch.labels != IGNORE_INDEX).sum() / batch.padded_token_count

    def predict_validation_batch(self, batch: LabelledBatch, batch_index: int) -> BatchLoss:
        token_count = (batch.labels != IGNORE_INDEX).sum()
        return BatchLoss(self._compute_mean_loss(batch, 0.0) * token_count, token_count)

    def score_validation(self, outputs: list[BatchLoss]) -> dict[str, torch.Tensor]:
        nats, token_count = (torch.stack(values).sum() for values in zip(*outputs, strict=True))
        return {"validation/perplexity": (nats / token_count).exp()}

    def _compute_mean_loss(self, batch: LabelledBatch, label_smoothing: float) -> torch.Tensor:
        logits, labels = self.model(batch).flatten(0, 1), batch.labels.flatten()
        return nn.functional.cross_entropy(logits, labels, ignore_index=IGNORE_INDEX, label_smoothing=label_smoothing)
