"""The evaluator of ELECTRA."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import torch

from lexsem.evaluation.seeded_batches import SeededBatchEvaluator
from lexsem.metrics.bootstrap import bootstrap_sums
from lexsem.models.vectors.electra import Electra, ElectraOutput
from lexsem.processors.text import ElectraProcessor
from lexsem.results import Figure, Result
from lexsem.splits.text import TextSplits


class ElectraPrediction(NamedTuple):
    """The total `loss` of a sentence, and its components."""

    loss: float
    output: ElectraOutput[float]


@dataclass(frozen=True, kw_only=True)
class ElectraEvaluator(SeededBatchEvaluator[Electra, ElectraPrediction]):
    """Reports the training loss for each token of held-out sentences, its components, and F1 on replaced tokens."""

    model_type = Electra

    def get_processor(self, model: Electra) -> ElectraProcessor:
        return model.processor

    def predict_batch(self, model: Electra, token_ids: torch.Tensor) -> list[ElectraPrediction]:
        rows = torch.stack([sums.float() for sums in model(token_ids)], dim=1).tolist()
        outputs: list[ElectraOutput[float]] = [ElectraOutput(*row) for row in rows]
        return [ElectraPrediction(model.combine_losses(output), output) for output in outputs]

    def score_predictions(self, predictions: Sequence[ElectraPrediction], splits: TextSplits) -> Result:
        sentences, outputs = splits[self.split], [prediction.output for prediction in predictions]

        def build_metric(key: str, label: str, statistic: Callable[[ElectraOutput[float]], float]) -> Figure:
            return Figure(key, label, bootstrap_sums(lambda sums: statistic(ElectraOutput(*sums)), outputs, sentences))

        losses = [(loss, output.tokens) for loss, output in predictions]
        metrics = [
            Figure("loss", "Loss", bootstrap_sums(lambda sums: sums[0] / sums[1], losses, sentences)),
            build_metric("generator_loss", "Generator loss", lambda sums: sums.generator_loss / max(sums.masked, 1)),
            build_metric(
                "discriminator_loss", "Discriminator loss", lambda sums: sums.discriminator_loss / sums.tokens
            ),
            build_metric("discriminator_loss_blind", "Discriminator loss, constant baseline", _compute_baseline_loss),
            build_metric("f1", "F1 on replaced tokens", _compute_f1),
        ]
        rows = [{"text": sentence, **output._asdict()} for sentence, output in zip(sentences, outputs, strict=True)]
        return Result(metrics, rows)


def _compute_baseline_loss(sums: ElectraOutput[float]) -> float:
    """Returns the loss of a discriminator that predicts the overall fraction of replaced tokens for every token."""
    fraction = np.clip(sums.replaced / sums.tokens, 1e-9, 1 - 1e-9)
    return -fraction * np.log(fraction) - (1 - fraction) * np.log1p(-fraction)


def _compute_f1(sums: ElectraOutput[float]) -> float:
    return 2 * sums.caught / max(sums.flagged + sums.replaced, 1)
