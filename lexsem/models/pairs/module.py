"""The LightningModule of a model on pairs."""

import torch

from lexsem.metrics.classification import compute_accuracy, compute_f1
from lexsem.models.module import TrainingModule
from lexsem.models.pairs.model import PairModel
from lexsem.processors.pairs import PairBatch

type OutputsAndLabels = tuple[torch.Tensor, torch.Tensor]


class PairModule(TrainingModule[PairModel, PairBatch, OutputsAndLabels]):
    """Fine-tunes `model`. Each validation calibrates its head, and logs `validation/accuracy` and `validation/f1`."""

    def training_step(self, batch: PairBatch) -> torch.Tensor:
        loss = self.model.head.compute_loss(self.model(batch), batch.labels)
        self.log("train/loss", loss, prog_bar=True)
        return loss

    def predict_validation_batch(self, batch: PairBatch, batch_index: int) -> OutputsAndLabels:
        return self.model(batch), batch.labels

    def score_validation(self, outputs: list[OutputsAndLabels]) -> dict[str, float]:
        head_outputs, labels = (torch.cat(tensors).to(self.device) for tensors in zip(*outputs, strict=True))
        self.model.head.calibrate(head_outputs, labels)
        predicted, gold = self.model.head.predict_labels(head_outputs)[0].cpu().numpy(), labels.cpu().numpy()
        return {"validation/accuracy": compute_accuracy(predicted, gold), "validation/f1": compute_f1(predicted, gold)}
