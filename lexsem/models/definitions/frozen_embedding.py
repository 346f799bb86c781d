"""Frozen word vectors as source embeddings (Mickus 2022, 4.3.2)."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np
import torch
from tokenizers import Tokenizer
from torch import nn

from lexsem.corpora.ledger import Ledger
from lexsem.encoders.gaussian import sample_gaussian_vector
from lexsem.encoders.word_vectors import WordVectors
from lexsem.errors import InputError
from lexsem.processors.vocabularies import SPECIAL_TOKENS, build_word_tokenizer, count_words

_SCALE_SAMPLE_SIZE = 10_000


class FrozenEmbedding(nn.Module):
    """Frozen word vectors with a learned projection, and learned embeddings of the special tokens.

    Args:
        vectors: [words, dimension], for the token ids after the special ones.
        width: The model's hidden size.
    """

    vectors: torch.Tensor

    def __init__(self, vectors: torch.Tensor, width: int) -> None:
        super().__init__()
        self.register_buffer("vectors", vectors)
        self.projection = nn.Linear(vectors.shape[1], width, bias=False)
        self.special = nn.Embedding(len(SPECIAL_TOKENS), width)

    def forward(self, ids: torch.Tensor) -> torch.Tensor:
        """Maps token ids of any shape to [..., width]."""
        rows = ids - self.special.num_embeddings
        word_embeddings = self.projection(self.vectors[rows.clamp(min=0)])
        return word_embeddings.where(rows[..., None] >= 0, self.special(ids.where(rows < 0, 0)))


def load_source_vectors(
    name: str, texts: Iterable[str], extra_word_count: int, seed: int, ledger: Ledger
) -> tuple[Tokenizer, torch.Tensor]:
    """Builds a word vocabulary with a vector for each word.

    A word's vector does not depend on the other words of `texts`, so these may include held-out texts.

    Args:
        name: A vector file, or "random" for standard Gaussian vectors.
        texts: The texts whose words are included.
        extra_word_count: How many of the file's first words are also included, so that a checkpoint can define new
            words without the file.
        seed: Seeds the random vectors.
        ledger: Records the file's checksum and its coverage of `texts`.

    Returns:
        The tokenizer, and [words, dimension] for its token ids after the special ones.

    Raises:
        InputError: If the file has no word of `texts`.
    """
    text_words = set(count_words(texts))
    if name == "random":
        table = {word: sample_gaussian_vector(word, seed) for word in sorted(text_words)}
    else:
        word_vectors = WordVectors.open(name)
        frequent_words = {word.lower() for word in word_vectors.words[:extra_word_count]}
        # Scales to unit variance, as the random control has. The factor does not depend on `texts`.
        scale = np.sqrt(np.mean(np.square(word_vectors.matrix[:_SCALE_SAMPLE_SIZE])))
        table = {
            word: vector / scale
            for word in sorted(text_words | frequent_words)
            if (vector := word_vectors.get(word)) is not None
        }
        if text_words.isdisjoint(table):
            raise InputError(f"{name} has no word of this dictionary. Check that both are in the same language.")
        ledger.note("distinct source words with a pretrained vector", len(text_words & table.keys()))
        ledger.note("distinct source words without one, read as [UNK]", len(text_words - table.keys()))
        ledger.checksums[Path(name).name] = word_vectors.checksum
    return build_word_tokenizer(table), torch.from_numpy(np.stack(list(table.values())))
