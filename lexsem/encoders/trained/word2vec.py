"""A trained word2vec or fastText model, including its output layer."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, Self

import numpy as np
import torch
from torch import nn

from lexsem.checkpoints.trained_model import TrainedModel
from lexsem.corpora.vector_files import restore_vectors
from lexsem.encoders.static import StaticEncoder
from lexsem.encoders.word_vectors import WordVectors
from lexsem.errors import report_missing_dependency
from lexsem.records import Usage


class Word2Vec(StaticEncoder, TrainedModel):
    """A static encoder of the input vectors, which also has the output vectors.

    Args:
        config: Has `words` (one on each line), `ngram_sizes` (empty except for fastText), and the training settings
            `architecture`, `window`, `sample` and `lowercase`.
        weights: Has `inputs` and `outputs` [words, dimension], `counts` [words], and for fastText `ngrams`
            [buckets, dimension].
    """

    inputs: torch.Tensor
    outputs: torch.Tensor
    counts: torch.Tensor

    def __init__(self, config: dict[str, Any], weights: dict[str, torch.Tensor]) -> None:
        nn.Module.__init__(self)
        StaticEncoder.__init__(self, WordVectors(restore_vectors(config, weights)))
        self.config = config
        for name, tensor in weights.items():
            self.register_buffer(name, tensor)

    def get_config(self) -> dict[str, Any]:
        return self.config

    @classmethod
    def from_config(cls, config: dict[str, Any], weights: dict[str, torch.Tensor]) -> Self:
        return cls(config, weights)

    def compute_contexts(self, word_ids: torch.Tensor) -> torch.Tensor:
        """Returns [words, dimension]: for each word of a sentence, the sum of the other input vectors in its window."""
        positions = torch.arange(len(word_ids), device=word_ids.device)
        distances = (positions[:, None] - positions).abs()
        return ((distances > 0) & (distances <= self.config["window"])).float() @ self.inputs[word_ids]

    def embed_as_context(self, usages: Sequence[Usage]) -> np.ndarray:
        """Returns [usages, dimension]: the output vector of each target, or NaN if it is outside the vocabulary."""
        rows = np.array([self.vectors.find_row(usage.word) for usage in usages], float)
        return np.where(np.isnan(rows)[:, None], np.nan, self.outputs.cpu().numpy()[np.nan_to_num(rows).astype(int)])

    def export(self, path: str | Path) -> None:
        """Writes the input vectors of the vocabulary to `path`, in word2vec's binary format."""
        with report_missing_dependency():
            from gensim.models import KeyedVectors

        keyed_vectors = KeyedVectors(self.dimension)
        keyed_vectors.add_vectors(self.vectors.words, self.vectors.matrix)
        keyed_vectors.expandos["count"] = self.counts.cpu().numpy()
        keyed_vectors.save_word2vec_format(str(path), binary=True)
