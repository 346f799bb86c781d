"""Labelled tokens and their features -> the tensors that probes train on."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import torch

from lexsem.processors.probe_classes import ClassVocabulary
from lexsem.splits.labelled_tokens import LabelledToken


class ProbeBatch(NamedTuple):
    features: torch.Tensor  # [tokens, components, dim]
    class_ranges: torch.Tensor  # [tokens, 2]: the start and stop index of each token's candidate classes
    targets: torch.Tensor  # [tokens, 2]: the class in the real task and in the control task


@dataclass(frozen=True)
class ProbeProcessor:
    """The processor of `Probes`. All tokens have features of one size, so a split is encoded as one large batch.

    Attributes:
        classes: Numbers the labels.
    """

    classes: ClassVocabulary

    def encode_split(self, tokens: Sequence[LabelledToken], features: torch.Tensor) -> ProbeBatch:
        """Returns the batch of all `tokens` of a split. It refers to `features` without copying them."""
        class_ranges = self.classes.get_ranges([token.lemma for token in tokens])
        return ProbeBatch(features, class_ranges, self.classes.encode_targets(tokens))

    def select_batch(self, encoded_split: ProbeBatch, indices: Sequence[int]) -> ProbeBatch:
        """Returns the rows at `indices` of a result of `encode_split`."""
        index_tensor = torch.tensor(indices)
        return ProbeBatch(*(tensor.index_select(0, index_tensor) for tensor in encoded_split))
