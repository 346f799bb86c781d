"""The base class of the LightningModules that learn from running text."""

from abc import abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager

import torch

from lexsem.checkpoints.trained_model import TrainedModel
from lexsem.errors import InputError
from lexsem.models.module import TrainingModule

type BatchSums = dict[str, float]


@contextmanager
def seed_held_out_batch(batch_index: int) -> Iterator[None]:
    """Seeds torch with `batch_index`, and restores its random state on exit.

    A held-out batch then has the same masks or negative samples in each validation, and for any number of ranks.
    """
    with torch.random.fork_rng():
        torch.manual_seed(batch_index)
        yield


class TextModule[Model: TrainedModel](TrainingModule[Model, torch.Tensor, BatchSums]):
    """Trains on padded token ids, and logs the mean loss for each token as `train/loss` and `validation/loss`."""

    @abstractmethod
    def compute_losses(self, token_ids: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        """Returns each text's summed loss [texts] and its number of scored tokens [texts]."""

    def training_step(self, token_ids: torch.Tensor) -> torch.Tensor:
        losses, token_counts = self.compute_losses(token_ids)
        loss = losses.sum() / token_counts.sum()
        self.log("train/loss", loss, prog_bar=True)
        return loss

    def predict_validation_batch(self, batch: torch.Tensor, batch_index: int) -> BatchSums:
        with seed_held_out_batch(batch_index):
            losses, token_counts = self.compute_losses(batch)
        return {"loss": losses.sum().item(), "token_count": token_counts.sum().item()}

    def score_validation(self, outputs: list[BatchSums]) -> dict[str, float]:
        return {"validation/loss": divide_sums(outputs, "loss", "token_count")}

    def get_total_steps(self) -> float:
        if self.trainer.max_steps < 0:
            raise InputError("The stream of training text is infinite, so set trainer.max_steps.")
        return self.trainer.max_steps


def divide_sums(outputs: list[BatchSums], numerator_key: str, denominator_key: str) -> float:
    """Returns the ratio of two values, each summed over all batches."""
    return sum(output[numerator_key] for output in outputs) / sum(output[denominator_key] for output in outputs)
