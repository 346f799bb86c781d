"""The topographic similarity of sentences and their vectors, trained and untrained (Mickus 2022, 3.3)."""

from typing import Protocol, runtime_checkable

import numpy as np

from lexsem.bounds import NonNegativeInt, PositiveInt
from lexsem.corpora.resources import StudyData
from lexsem.encoders.base import BaseEncoder
from lexsem.encoders.gaussian import GaussianEncoder
from lexsem.records import Usage
from lexsem.results import Result
from lexsem.splits.sentence_sample import SentenceSample
from lexsem.studies.topography.grid import Grid


@runtime_checkable
class _HasRandomClone(Protocol):
    """A Transformer. Importing its class would import torch for static vectors too."""

    def create_untrained(self, seed: int) -> BaseEncoder: ...


def measure_sentence_topography(
    encoder: BaseEncoder,
    data: StudyData,
    grid: Grid,
    size: PositiveInt = 4123,
    samples: NonNegativeInt = 5,
    layer: int = -1,
) -> Result:
    """Correlates the distances of sentences' vectors and of their forms, for `encoder` and an untrained one.

    The untrained encoder has the Transformer's architecture with random weights, or else averages random word vectors.

    Args:
        encoder: Gives the sentences' vectors.
        data: Running text.
        grid: The distances and controls.
        size: The number of sentences in a sample.
        samples: The maximum number of samples, which are disjoint.
        layer: The layer to measure.
    """
    grid.load_resources(data, size)
    layer = encoder.resolve_layer(layer)
    sample = SentenceSample(data.records, data.ledger, sentences=size * max(samples, 1), split_seed=data.split_seed)
    texts = [text for (text,) in sample.groups]
    data.ledger.drop("sentences too few for another sample", len(texts) % size if len(texts) > size else 0)
    encoder.fit(map(Usage.whole, texts))
    untrained = (
        encoder.create_untrained(grid.seed) if isinstance(encoder, _HasRandomClone) else GaussianEncoder("sentence")
    )
    for start in range(0, max(len(texts) - size, 0) + 1, size):
        usages = [Usage.whole(text) for text in texts[start : start + size]]
        vectors = {"": encoder.embed(usages, layer), "untrained": untrained.embed(usages, min(layer, untrained.depth))}
        valid_mask = ~np.isnan(np.concatenate(list(vectors.values()), axis=2)).any(axis=(1, 2))
        valid_texts = [usage.text for usage, is_valid in zip(usages, valid_mask, strict=True) if is_valid]
        grid.add_sample({name: matrix[valid_mask, 0] for name, matrix in vectors.items()}, valid_texts)
    return grid.build_result()
