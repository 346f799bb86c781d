"""The interface between a DataModule and a model's input format."""

from collections.abc import Sequence
from typing import Protocol


class Processor[Item, Example, Batch](Protocol):
    """Converts a split's items to tokenized examples, and examples to a batch. It needs no network."""

    def encode(self, items: Sequence[Item]) -> list[Example]:
        """Returns one example for each item."""

    def get_lengths(self, examples: Sequence[Example]) -> Sequence[Sequence[int]]:
        """Returns, for each example, the token count of each of its sequences, such as a source and a gloss."""

    def collate(self, examples: Sequence[Example]) -> Batch:
        """Pads examples into one batch: tensors, a collection of them, or an object with a `to(device)` method."""
