"""Cosines of usage pairs at every layer, and the prediction rows of the studies that use them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from lexsem.encoders.base import BaseEncoder
from lexsem.errors import InputError
from lexsem.metrics.cosines import compute_cosine
from lexsem.records import UsagePair
from lexsem.runtime.batching import iterate_chunks

# Later digits are floating-point error, which would break the tie between pairs of identical vectors.
_COSINE_DECIMALS = 6


@dataclass(frozen=True)
class PairCosines:
    """The cosine between the two usages of each pair, or NaN if one of them has no vector.

    Attributes:
        by_layer: [pairs, layers].
        averaged: [pairs], between the vectors averaged over some layers.
    """

    by_layer: np.ndarray
    averaged: np.ndarray

    def __getitem__(self, rows: slice) -> PairCosines:
        return PairCosines(self.by_layer[rows], self.averaged[rows])

    @property
    def valid_mask(self) -> np.ndarray:
        """Whether both usages have a vector, [pairs]."""
        return ~np.isnan(self.averaged)


def compute_pair_cosines(
    encoder: BaseEncoder, pairs: Sequence[UsagePair], averaged_layers: Sequence[int], together: bool = False
) -> PairCosines:
    """Returns the cosines of `pairs`. They are encoded in chunks, so that only the cosines stay in memory.

    Args:
        encoder: The source of vectors, which is fitted to the pairs' usages.
        pairs: The pairs to encode.
        averaged_layers: The layers whose mean gives `PairCosines.averaged`.
        together: Whether both texts of a pair are encoded as one input.

    Raises:
        InputError: If no pair has vectors for both usages.
    """
    usage_pairs = [(pair.first, pair.second) for pair in pairs]
    encoder.fit(usage for pair in usage_pairs for usage in pair)
    by_layer, averaged = [], []
    for chunk in iterate_chunks(usage_pairs, encoder.get_chunk_size(encoder.depth + 1) // 2):
        vectors = encoder.embed_pairs(chunk, "all", together)
        by_layer.append(_compute_rounded_cosines(vectors))
        averaged.append(_compute_rounded_cosines(vectors[:, :, list(averaged_layers)].mean(axis=2)))
    cosines = PairCosines(np.concatenate(by_layer), np.concatenate(averaged))
    if not cosines.valid_mask.any():
        raise InputError(f"{encoder.name} has vectors for none of the pairs. Check that it covers the data's language.")
    return cosines


def build_prediction_row(pair: UsagePair, prediction: float, cosines: np.ndarray) -> dict[str, Any]:
    """Returns the pair's row of `predictions.jsonl`, given its `cosines` [layers]. NaN becomes None."""
    return {
        **pair.shown(),
        "label": pair.label,
        "prediction": None if np.isnan(prediction) else float(prediction),
        "cosines": None if np.isnan(cosines).any() else cosines.tolist(),
    }


def _compute_rounded_cosines(vectors: np.ndarray) -> np.ndarray:
    """Maps [pairs, 2, ..., dim] to [pairs, ...]."""
    return compute_cosine(vectors[:, 0].astype(float), vectors[:, 1].astype(float)).round(_COSINE_DECIMALS)
