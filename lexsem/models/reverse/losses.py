"""The loss of a reverse dictionary."""

import torch
from torch.nn import functional

from lexsem.models.reverse.config import LossConfig


class ReverseLoss(torch.nn.Module):
    """The weighted sum of the mean squared error, the cosine distance and a contrastive loss.

    Args:
        vectors: [targets, dim], the distinct training vectors.
        word_ids: [targets], an id of each vector's word. Another vector of the target's word is never a negative.
        config: The weights of the losses.

    Attributes:
        variance: The variance of `vectors`, averaged over dimensions. It scales the mean squared error.
        mean_cosine_distance: 1 minus the mean cosine of two of `vectors`. It scales the other losses.
    """

    vectors: torch.Tensor
    unit_vectors: torch.Tensor
    word_ids: torch.Tensor

    def __init__(self, vectors: torch.Tensor, word_ids: torch.Tensor, config: LossConfig) -> None:
        super().__init__()
        self.config = config
        self.register_buffer("vectors", vectors, persistent=False)
        self.register_buffer("unit_vectors", functional.normalize(vectors, dim=1), persistent=False)
        self.register_buffer("word_ids", word_ids, persistent=False)
        self.variance = max(float(vectors.var(dim=0, correction=0).mean()), 1e-12)
        self.mean_cosine_distance = max(1 - float(self.unit_vectors.mean(dim=0).square().sum()), 1e-6)

    def forward(self, predictions: torch.Tensor, target_indices: torch.Tensor) -> torch.Tensor:
        """Returns the mean loss of `predictions`, [glosses, dim], whose targets are `vectors[target_indices]`."""
        config, unit_predictions = self.config, functional.normalize(predictions, dim=1)
        target_cosines = torch.linalg.vecdot(unit_predictions, self.unit_vectors[target_indices])
        loss = config.mse * functional.mse_loss(predictions, self.vectors[target_indices]) / self.variance
        loss = loss + config.cosine * (1 - target_cosines).mean() / self.mean_cosine_distance
        if config.contrastive:
            negative_indices = torch.randperm(len(self.vectors), device=target_indices.device)[: config.negatives]
            same_word_mask = self.word_ids[target_indices, None] == self.word_ids[negative_indices]
            negative_cosines = unit_predictions @ self.unit_vectors[negative_indices].T
            cosines = torch.column_stack([target_cosines, negative_cosines.masked_fill(same_word_mask, -torch.inf)])
            logits = cosines / (config.temperature * self.mean_cosine_distance)
            loss = loss - config.contrastive * logits.log_softmax(dim=1)[:, 0].mean()
        return loss
