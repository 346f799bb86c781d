"""The LightningModule of probes."""

import torch

from lexsem.metrics.labels import LABEL_METRICS
from lexsem.models.config import OptimizationConfig
from lexsem.models.module import TrainingModule
from lexsem.models.probes.config import ProbeMetric
from lexsem.models.probes.probes import Probes
from lexsem.processors.probe_classes import UNKNOWN_CLASS
from lexsem.processors.probes import ProbeBatch

type PredictedAndGold = tuple[torch.Tensor, torch.Tensor]  # Class indices: [tokens, views] and [tokens].


class ProbeModule(TrainingModule[Probes, ProbeBatch, PredictedAndGold]):
    """Trains all probes on the sum of their losses, so that none affects another.

    Each validation stores every view's `metric` in the model, and logs the best as `validation/score`.
    """

    def __init__(self, model: Probes, optimization: OptimizationConfig, metric: ProbeMetric = "accuracy") -> None:
        super().__init__(model, optimization)
        _, self._compute_metric = LABEL_METRICS[metric]

    def training_step(self, batch: ProbeBatch) -> torch.Tensor:
        logits = self.model(batch.features, batch.class_ranges)
        target_offsets = (batch.targets - batch.class_ranges[:, :1]).T.expand(len(logits), -1, -1)
        losses = -logits.log_softmax(dim=3).gather(3, target_offsets[..., None]).mean(dim=(2, 3))  # [views, tasks]
        self.log("train/loss", losses[:, 0].mean(), prog_bar=True)
        return losses.sum()

    def predict_validation_batch(self, batch: ProbeBatch, batch_index: int) -> PredictedAndGold:
        offsets = self.model(batch.features, batch.class_ranges)[:, 0].max(dim=2).indices
        return (offsets + batch.class_ranges[:, 0]).T, batch.targets[:, 0]

    def score_validation(self, outputs: list[PredictedAndGold]) -> dict[str, torch.Tensor]:
        predicted, gold = (torch.cat(tensors).numpy() for tensors in zip(*outputs, strict=True))
        gold[gold == UNKNOWN_CLASS] = len(self.model.classes)  # The metrics need non-negative class indices.
        scores = [self._compute_metric(view_predictions, gold) for view_predictions in predicted.T]
        self.model.validation_scores.copy_(torch.tensor(scores))
        return {"validation/score": self.model.validation_scores.max()}
