"""The character autoencoder of Mickus (2022), 3.4.1, whose vectors encode only a word's spelling."""

from collections.abc import Callable, Sequence
from typing import Any, Self

import numpy as np
import torch
from torch import nn

from lexsem.checkpoints.trained_model import TrainedModel
from lexsem.encoders.base import BaseEncoder
from lexsem.encoders.scope import Scope
from lexsem.encoders.trained.character_tokenizer import CharacterTokenizer
from lexsem.records import Usage
from lexsem.runtime.batching import make_token_batches, pad_sequences

_BATCH_CHARACTERS = 4096


class CharacterAutoencoder(BaseEncoder, TrainedModel):
    """An LSTM encoder whose summed states are a word's vector, and an LSTM decoder that reconstructs the word from it.

    Both receive position embeddings, without which they converge much more slowly.

    Args:
        tokenizer: Converts words to character ids.
        dimension: The size of a word's vector.
        embedding: The size of the character and position embeddings.
    """

    name, depth = "character autoencoder", 0

    def __init__(self, tokenizer: CharacterTokenizer, dimension: int = 256, embedding: int = 64) -> None:
        nn.Module.__init__(self)
        BaseEncoder.__init__(self)
        self.tokenizer, self.dimension, self.scope = tokenizer, dimension, Scope()
        self.character_embedding = nn.Embedding(tokenizer.vocabulary_size, embedding)
        self.position_embedding = nn.Embedding(tokenizer.longest + 1, embedding)
        self.encoder = nn.LSTM(embedding, dimension, batch_first=True)
        self.decoder = nn.LSTM(embedding, dimension, batch_first=True)
        self.output_projection = nn.Linear(dimension, tokenizer.vocabulary_size)

    def get_config(self) -> dict[str, Any]:
        return {
            "alphabet": self.tokenizer.alphabet,
            "lowercase": self.tokenizer.lowercase,
            "longest": self.tokenizer.longest,
            "dimension": self.dimension,
            "embedding": self.character_embedding.embedding_dim,
        }

    @classmethod
    def from_config(cls, config: dict[str, Any], weights: dict[str, torch.Tensor]) -> Self:
        tokenizer = CharacterTokenizer(config["alphabet"], config["lowercase"], config["longest"])
        model = cls(tokenizer, config["dimension"], config["embedding"])
        model.load_state_dict(weights)
        return model

    def encode_tokens(self, token_ids: torch.Tensor) -> torch.Tensor:
        """Returns the vectors [words, dimension] of padded `token_ids` [words, characters]."""
        states, _ = self.encoder(self._embed_tokens(token_ids))
        return (states * (token_ids != self.tokenizer.PAD_ID)[..., None]).sum(dim=1)

    def forward(self, token_ids: torch.Tensor) -> torch.Tensor:
        """Returns the logits [words, characters, vocabulary], given each word's vector and the preceding characters."""
        previous_ids = nn.functional.pad(token_ids[:, :-1], (1, 0), value=self.tokenizer.END_ID)
        vectors = self.encode_tokens(token_ids)[None]
        states, _ = self.decoder(self._embed_tokens(previous_ids), (vectors.tanh(), vectors))
        return self.output_projection(states)

    def reconstruct_words(self, words: Sequence[str]) -> list[str]:
        """Returns each word as it is decoded from its vector alone."""
        rows = self._map_batches(words, self.reconstruct_tokens, self.tokenizer.longest + 1)
        return [self.tokenizer.decode(token_ids) for token_ids in rows.astype(int).tolist()]

    def reconstruct_tokens(self, token_ids: torch.Tensor) -> torch.Tensor:
        """Encodes `token_ids` [words, characters], and returns the ids of greedy decoding [words, longest + 1]."""
        end_id, vectors = self.tokenizer.END_ID, self.encode_tokens(token_ids)[None]
        state = (vectors.tanh(), vectors)
        decoded_ids = token_ids.new_full((len(token_ids), self.tokenizer.longest + 2), end_id)
        for step, position_vector in enumerate(self.position_embedding.weight):
            output, state = self.decoder(self.character_embedding(decoded_ids[:, step, None]) + position_vector, state)
            decoded_ids[:, step + 1] = self.output_projection(output[:, 0]).argmax(dim=1)
            if (decoded_ids[:, 1 : step + 2] == end_id).any(dim=1).all():
                break
        return decoded_ids[:, 1:]

    def _embed_tokens(self, token_ids: torch.Tensor) -> torch.Tensor:
        return self.character_embedding(token_ids) + self.position_embedding.weight[: token_ids.shape[1]]

    def _embed(self, usages: Sequence[Usage], layers: list[int]) -> np.ndarray:
        return self.scope.compute_mean_vectors(usages, self._embed_words)[:, None].repeat(len(layers), axis=1)

    def _embed_words(self, words: list[str]) -> np.ndarray:
        """Returns [words, dimension], with NaN for a word that has no character of the alphabet."""
        vectors = self._map_batches(words, self.encode_tokens, self.dimension)
        vectors[[max(self.tokenizer.encode(word)) < self.tokenizer.FIRST_CHARACTER_ID for word in words]] = np.nan
        return vectors

    @torch.inference_mode()
    def _map_batches(
        self, words: Sequence[str], function: Callable[[torch.Tensor], torch.Tensor], column_count: int
    ) -> np.ndarray:
        """Returns [words, column_count]: the outputs of `function` for padded batches of the words' token ids."""
        examples = [self.tokenizer.encode(word) for word in words]
        rows, device = np.empty((len(words), column_count), np.float32), self.output_projection.weight.device
        for indices in make_token_batches([len(example) for example in examples], _BATCH_CHARACTERS):
            token_ids = torch.from_numpy(pad_sequences([examples[index] for index in indices], self.tokenizer.PAD_ID))
            rows[indices] = function(token_ids.to(device)).float().cpu().numpy()
        return rows
