"""Heads, which map a pair's vectors of shape [pairs, inputs, dim] to a class and a score."""

from abc import ABC, abstractmethod

import torch
from torch import nn
from torch.nn import functional

from lexsem.errors import InputError
from lexsem.models.pairs.config import PairModelConfig


class Head(nn.Module, ABC):
    """The base class of heads. The `outputs` of each method are the result of `forward`."""

    @abstractmethod
    def compute_loss(self, outputs: torch.Tensor, labels: torch.Tensor) -> torch.Tensor:
        """Returns the mean loss. `labels` has the shape [pairs]."""

    @abstractmethod
    def predict_labels(self, outputs: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        """Returns [pairs] labels, and [pairs] scores that rise with the evidence for label 1."""

    def calibrate(self, outputs: torch.Tensor, labels: torch.Tensor) -> None:
        """Fits to validation data the parameters that the loss does not train."""


class Classifier(Head):
    """A linear layer on the first vector, concatenated with the sum of the others if `input_count` is above 1."""

    def __init__(self, input_count: int, width: int, class_count: int, dropout: float) -> None:
        super().__init__()
        self.dropout = nn.Dropout(dropout)
        self.linear = nn.Linear(min(input_count, 2) * width, class_count)

    def forward(self, vectors: torch.Tensor) -> torch.Tensor:
        others = [vectors[:, 1:].sum(dim=1)] if vectors.shape[1] > 1 else []
        return self.linear(self.dropout(torch.cat([vectors[:, 0], *others], dim=-1))).float()

    def compute_loss(self, outputs: torch.Tensor, labels: torch.Tensor) -> torch.Tensor:
        return functional.cross_entropy(outputs, labels)

    def predict_labels(self, outputs: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        return outputs.argmax(dim=-1), outputs.softmax(dim=-1)[:, 1]


class SymmetricClassifier(Classifier):
    """A linear layer on the elementwise distance and product of two vectors, which ignores their order."""

    def forward(self, vectors: torch.Tensor) -> torch.Tensor:
        first, second = vectors.unbind(dim=1)
        return super().forward(torch.stack([(first - second).abs(), first * second], dim=1))


class CosineDistance(Head):
    """The cosine embedding loss: pulls the cosine of a same-sense pair to 1, and pushes the others' to `margin`."""

    threshold: torch.Tensor

    def __init__(self, margin: float) -> None:
        super().__init__()
        self.margin = margin
        self.register_buffer("threshold", torch.tensor(0.5))

    def forward(self, vectors: torch.Tensor) -> torch.Tensor:
        first, second = vectors.float().unbind(dim=1)
        return functional.cosine_similarity(first, second)

    def compute_loss(self, outputs: torch.Tensor, labels: torch.Tensor) -> torch.Tensor:
        return torch.where(labels == 1, 1 - outputs, (outputs - self.margin).relu()).mean()

    def predict_labels(self, outputs: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        return (outputs > self.threshold).long(), outputs

    def calibrate(self, outputs: torch.Tensor, labels: torch.Tensor) -> None:
        """Sets the most accurate threshold, halfway between two adjacent cosines."""
        cosines, ranks = outputs.unique(return_inverse=True)
        gains = torch.zeros_like(cosines).index_add_(0, ranks, 1.0 - 2 * labels).cumsum(0)
        edges = torch.cat([cosines[:1] - 1, cosines, cosines[-1:] + 1])
        best_index = torch.cat([gains.new_zeros(1), gains]).argmax()
        self.threshold.copy_((edges[best_index] + edges[best_index + 1]) / 2)


def build_head(config: PairModelConfig, width: int, class_count: int) -> Head:
    """Returns the head `config.head` for vectors of size `width`."""
    if config.head != "cosdist":
        head_class = SymmetricClassifier if config.head == "symmetric" else Classifier
        return head_class(len(config.head_inputs), width, class_count, config.dropout)
    if class_count != 2:
        raise InputError(f"model.head=cosdist separates two classes, and the data has {class_count}. Use classif.")
    return CosineDistance(config.margin)
