import numpy as np
import pytest

from lexsem import Usage
from lexsem.encoders.base import BaseEncoder
from lexsem.records import UsagePair


class LookupEncoder(BaseEncoder):
    """Returns fixed vectors, [layers, dim], for each word in `vectors`, and NaN for other words."""

    name = "lookup"

    def __init__(self, vectors):
        super().__init__()
        self.vectors = {word: np.array(layers, np.float32) for word, layers in vectors.items()}
        layer_count, self.dimension = next(iter(self.vectors.values())).shape
        self.depth = layer_count - 1

    def _embed(self, usages, layers):
        missing = np.full((self.depth + 1, self.dimension), np.nan)
        return np.stack([self.vectors.get(usage.word, missing)[layers] for usage in usages])


@pytest.fixture
def make_encoder():
    """A factory of encoders, which takes each word's vectors, [layers, dim]."""
    return LookupEncoder


@pytest.fixture
def make_encoder_and_pairs():
    """A factory of an encoder and pairs with the given `cosines`, [pairs, layers]. NaN gives a word no vector."""

    def build_pairs(cosines, labels, splits=None, ids=None):
        vectors, pairs = {}, []
        for row, (values, label) in enumerate(zip(np.array(cosines), labels, strict=True)):
            vectors[f"a{row}"] = [[2, 0]] * len(values)
            if not np.isnan(values).any():
                vectors[f"b{row}"] = np.column_stack([values, np.sqrt(1 - values**2)])
            usages = Usage.whole(f"a{row}"), Usage.whole(f"b{row}")
            pairs.append(UsagePair(*usages, label, ids and ids[row], splits and splits[row]))
        return LookupEncoder(vectors), pairs

    return build_pairs
