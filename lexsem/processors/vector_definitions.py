"""Vectors and their glosses -> batches."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import torch

from lexsem.processors.definitions import IGNORE_INDEX, DefinitionBatch, GlossProcessor, SourceBatch
from lexsem.records import EmbeddedGloss
from lexsem.runtime.batching import pad_sequences


class VectorExample(NamedTuple):
    """A vector and its tokenized gloss."""

    vector: np.ndarray  # [dimension]: all kinds, concatenated
    labels: list[int]


@dataclass(frozen=True, eq=False)
class VectorDefinitionProcessor(GlossProcessor):
    """The `Processor` of a `VectorDefinitionModel`.

    Attributes:
        dimensions: The size of each kind of vector, in the order of concatenation.
    """

    dimensions: dict[str, int]

    def encode(self, items: Sequence[EmbeddedGloss]) -> list[VectorExample]:
        """Returns one example for each item."""
        vectors = (np.concatenate([item.vectors[kind] for kind in self.dimensions]) for item in items)
        labels = self.encode_glosses([item.gloss or "" for item in items])
        return list(map(VectorExample, vectors, labels, strict=True))

    def get_lengths(self, examples: Sequence[VectorExample]) -> list[tuple[int]]:
        """Returns the token count of each gloss. Vectors do not count towards a batch's token budget."""
        return [(len(example.labels),) for example in examples]

    def collate(self, examples: Sequence[VectorExample]) -> DefinitionBatch:
        """Stacks the vectors, and pads the glosses on the right."""
        vectors, labels = zip(*examples, strict=True)
        padded_labels = torch.from_numpy(pad_sequences(labels, IGNORE_INDEX))
        return DefinitionBatch(self.collate_sources(np.stack(vectors)), padded_labels)

    def collate_sources(self, vectors: np.ndarray) -> SourceBatch:
        """Returns `vectors`, [batch, dimension], as sources that have one position for each kind."""
        mask = torch.ones(len(vectors), len(self.dimensions), dtype=torch.bool)
        return SourceBatch(torch.from_numpy(vectors), mask, mask)
