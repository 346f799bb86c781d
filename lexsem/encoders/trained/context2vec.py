"""context2vec (Melamud, Goldberger and Dagan 2016), which embeds a gap in the space of the words that can fill it."""

from collections.abc import Sequence
from typing import Any, Self

import numpy as np
import torch
from tokenizers import Tokenizer
from torch import nn

from lexsem.checkpoints.trained_model import TrainedModel
from lexsem.encoders.alignment import align_usages
from lexsem.encoders.base import BaseEncoder
from lexsem.encoders.scope import Scope
from lexsem.records import Usage
from lexsem.runtime.batching import make_token_batches, pad_sequences

MAX_CONTEXT_WORDS = 256
_BATCH_TOKENS = 4096


class Context2Vec(BaseEncoder, TrainedModel):
    """An encoder whose layer 0 is the vector of the target word, and whose layer 1 is the vector of its context.

    A word without context, or a wider scope, has the mean of its word vectors in both layers. An unknown target gives
    NaN, unless only layer 1 is requested: a context vector does not depend on the target.

    Args:
        tokenizer: Has one token for each word.
        dimension: The size of the word and context vectors.
        negative: The number of negative samples for each word in the loss.
        dropout: Applies to the hidden layer of the MLP.

    Attributes:
        counts: The frequency of each token id in the training text, [vocabulary].
    """

    name, depth, reads_context = "context2vec", 1, True
    counts: torch.Tensor

    def __init__(self, tokenizer: Tokenizer, dimension: int = 256, negative: int = 10, dropout: float = 0.0) -> None:
        nn.Module.__init__(self)
        BaseEncoder.__init__(self)
        self.tokenizer, self.dimension, self.negative, self.scope = tokenizer, dimension, negative, Scope()
        self._id_by_token = tokenizer.get_vocab()
        self.start_id, self.pad_id, self.end_id, self.unknown_id = (
            self._id_by_token[token] for token in ("[START]", "[PAD]", "[END]", "[UNK]")
        )
        self.register_buffer("counts", torch.zeros(tokenizer.get_vocab_size()))
        self.input_embedding = nn.Embedding(tokenizer.get_vocab_size(), dimension)
        self.target_embedding = nn.Embedding(tokenizer.get_vocab_size(), dimension)
        nn.init.normal_(self.input_embedding.weight, std=0.3)
        nn.init.normal_(self.target_embedding.weight, std=0.05)
        self.forward_lstm = nn.LSTM(dimension, dimension, batch_first=True)
        self.backward_lstm = nn.LSTM(dimension, dimension, batch_first=True)
        self.mlp = nn.Sequential(
            nn.Linear(2 * dimension, 2 * dimension), nn.ReLU(), nn.Dropout(dropout), nn.Linear(2 * dimension, dimension)
        )

    def get_config(self) -> dict[str, Any]:
        return {"tokenizer": self.tokenizer.to_str(), "dimension": self.dimension, "negative": self.negative}

    @classmethod
    def from_config(cls, config: dict[str, Any], weights: dict[str, torch.Tensor]) -> Self:
        model = cls(Tokenizer.from_str(config["tokenizer"]), config["dimension"], config["negative"])
        model.load_state_dict(weights)
        return model

    def forward(self, token_ids: torch.Tensor, gaps: torch.Tensor) -> torch.Tensor:
        """Returns the context vectors [gaps, dimension].

        Args:
            token_ids: Padded sentences, [sentences, tokens].
            gaps: [gaps, 3]: the sentence index, the start position and the exclusive stop position of each gap.
        """
        lengths = (token_ids != self.pad_id).sum(dim=1)
        positions = torch.arange(token_ids.shape[1], device=token_ids.device)
        reversed_ids = token_ids.gather(1, (lengths[:, None] - 1 - positions).clamp(min=0))
        forward_states, _ = self.forward_lstm(self._embed_shifted_tokens(token_ids, self.start_id))
        backward_states, _ = self.backward_lstm(self._embed_shifted_tokens(reversed_ids, self.end_id))
        rows, starts, stops = gaps.unbind(dim=1)
        return self.mlp(torch.cat([forward_states[rows, starts], backward_states[rows, lengths[rows] - stops]], dim=1))

    def embed_all_gaps(self, token_ids: torch.Tensor) -> torch.Tensor:
        """Returns [words, dimension]: the context vector of each word of padded `token_ids`, in row-major order."""
        word_indices = (token_ids != self.pad_id).nonzero()
        return self(token_ids, torch.column_stack([word_indices, word_indices[:, 1] + 1]))

    def get_vocabulary(self) -> Sequence[str]:
        return sorted(self._id_by_token, key=self._id_by_token.__getitem__)[self.unknown_id + 1 :]

    def _embed_shifted_tokens(self, token_ids: torch.Tensor, first_id: int) -> torch.Tensor:
        """Shifts the tokens right, so that an LSTM's state at a position depends only on the tokens before it."""
        return self.input_embedding(nn.functional.pad(token_ids[:, :-1], (1, 0), value=first_id))

    @torch.inference_mode()
    def _embed(self, usages: Sequence[Usage], layers: list[int]) -> np.ndarray:
        vectors = self.scope.compute_mean_vectors(usages, self._embed_words)[:, None].repeat(2, axis=1)
        rows = np.flatnonzero([usage.has_context and self.scope.kind == "target" for usage in usages])
        if 0 in layers:
            rows = rows[~np.isnan(vectors[rows, 0, 0])]
        alignments = align_usages(self.tokenizer, [usages[row] for row in rows.tolist()])
        windows = [alignment.crop_to_window(alignment.select_window(MAX_CONTEXT_WORDS)) for alignment in alignments]
        for indices in make_token_batches([len(window.ids) for window in windows], _BATCH_TOKENS):
            index_by_sentence: dict[tuple[int, ...], int] = {}
            gaps = [
                (index_by_sentence.setdefault(tuple(sentence_ids), len(index_by_sentence)), target.start, target.stop)
                for sentence_ids, target in (windows[index] for index in indices)
            ]
            token_ids = torch.from_numpy(pad_sequences(list(index_by_sentence), self.pad_id)).to(self.counts.device)
            vectors[rows[indices], 1] = self(token_ids, token_ids.new_tensor(gaps)).cpu().numpy()
        return vectors[:, layers]

    def _embed_words(self, words: list[str]) -> np.ndarray:
        """Returns [words, dimension], with NaN for a word outside the vocabulary."""
        word_ids = [self._id_by_token.get(word.lower(), self.unknown_id) for word in words]
        token_ids = self.counts.new_tensor(word_ids, dtype=torch.long)
        unknown_mask = token_ids[:, None] == self.unknown_id
        return self.target_embedding.weight[token_ids].masked_fill(unknown_mask, torch.nan).cpu().numpy()
