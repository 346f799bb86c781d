"""A masked language model's predictions for the position of a target, from the encoder's cached states."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import TypeGuard

import numpy as np
import torch

from lexsem.encoders.base import BaseEncoder
from lexsem.encoders.scope import Scope
from lexsem.encoders.transformer.encoder import Encoder
from lexsem.encoders.transformer.inputs import LocatedSpan, ModelInput
from lexsem.errors import InputError
from lexsem.records import Usage

_LOGITS_CHUNK_SIZE = 512


def can_fill_mask(encoder: BaseEncoder) -> TypeGuard[Encoder]:
    """Returns whether `encoder` is a masked language model with its output layer and a mask token."""
    return isinstance(encoder, Encoder) and encoder.pretrained.has_masked_lm and encoder.inputs.mask_id is not None


class Cloze:
    """A predictor of the token at a target's position. `encoder` must be a masked language model."""

    def __init__(self, encoder: BaseEncoder) -> None:
        if not can_fill_mask(encoder):
            raise InputError(f"{encoder.name} is not a masked language model, so it cannot predict a masked word.")
        self.encoder = encoder

    def iterate_log_probabilities(self, usages: Sequence[Usage], masked: bool = True) -> Iterator[np.ndarray]:
        """Yields the log-probabilities [vocabulary] for each usage.

        Args:
            usages: The words in context.
            masked: Whether one mask token replaces the whole target. If not, the prediction is read at the target's
                first token.
        """
        spans, mask = [], (self.encoder.inputs.mask_id or 0,)
        for (token_ids, type_ids), positions in self.encoder.inputs.locate_spans(
            [[usage] for usage in usages], Scope()
        ):
            start, stop = positions[0], positions[-1] + 1
            if masked:
                token_ids = token_ids[:start] + mask + token_ids[stop:]
                type_ids = type_ids[: start + 1] + type_ids[stop:]
            spans.append(LocatedSpan(ModelInput(token_ids, type_ids), [start]))
        states = self.encoder.embed_located(spans)[:, 0]
        for offset in range(0, len(states), _LOGITS_CHUNK_SIZE):
            logits = torch.from_numpy(self.encoder.compute_output_logits(states[offset : offset + _LOGITS_CHUNK_SIZE]))
            yield from logits[:, : len(self.words)].log_softmax(dim=1).numpy()

    @cached_property
    def words(self) -> list[str]:
        """The decoded text of each token of the vocabulary, by token id."""
        tokenizer = self.encoder.inputs.tokenizer
        texts = tokenizer.decode_batch([[token_id] for token_id in range(tokenizer.get_vocab_size())])
        return [text.strip() for text in texts]

    @cached_property
    def whole_word_ids(self) -> np.ndarray:
        """The ids of the tokens that are a complete word of only letters."""
        tokenize_word = self.encoder.inputs.tokenize_word
        return np.array(
            [
                token_id
                for token_id, word in enumerate(self.words)
                if word.isalpha() and tokenize_word(word) == [token_id]
            ]
        )
