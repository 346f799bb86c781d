"""Sentences or words -> padded token ids, for the networks that learn from running text."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

import torch
from tokenizers import Tokenizer, processors

from lexsem.encoders.trained.character_tokenizer import CharacterTokenizer
from lexsem.encoders.trained.context2vec import MAX_CONTEXT_WORDS
from lexsem.processors.vocabularies import END, PAD, SPECIAL_TOKENS, START
from lexsem.runtime.batching import pad_sequences

MASK_TOKEN = "[MASK]"


class TextProcessor(ABC):
    """A `Processor` whose examples are lists of token ids, and whose batches are tensors [texts, tokens]."""

    pad_id: ClassVar[int] = PAD

    @abstractmethod
    def encode(self, items: Sequence[str]) -> list[list[int]]:
        """Returns the token ids of each text."""

    def get_lengths(self, examples: Sequence[list[int]]) -> list[tuple[int]]:
        """Returns the token count of each example."""
        return [(len(token_ids),) for token_ids in examples]

    def collate(self, examples: Sequence[list[int]]) -> torch.Tensor:
        """Returns the examples padded on the right with `pad_id`."""
        return torch.from_numpy(pad_sequences(examples, self.pad_id))


@dataclass(frozen=True)
class CharacterProcessor(TextProcessor):
    """The processor of the character autoencoder, whose texts are single words."""

    pad_id = CharacterTokenizer.PAD_ID
    tokenizer: CharacterTokenizer

    def encode(self, items: Sequence[str]) -> list[list[int]]:
        return [self.tokenizer.encode(word) for word in items]


@dataclass(frozen=True)
class Context2VecProcessor(TextProcessor):
    """The processor of context2vec. It truncates sentences to `MAX_CONTEXT_WORDS`.

    Attributes:
        tokenizer: Has one token for each word.
        token_counts: The frequency of each token id in the training text, which only a new model needs.
    """

    tokenizer: Tokenizer
    token_counts: Sequence[int] = ()

    def encode(self, items: Sequence[str]) -> list[list[int]]:
        return [encoding.ids[:MAX_CONTEXT_WORDS] for encoding in self.tokenizer.encode_batch_fast(list(items))]


class ElectraProcessor(TextProcessor):
    """The processor of ELECTRA.

    Args:
        tokenizer: A subword tokenizer. The processor has a copy with `MASK_TOKEN` and an input template.
        max_tokens: The length to which sentences are truncated, including the start and end tokens.
    """

    def __init__(self, tokenizer: Tokenizer, max_tokens: int) -> None:
        self.tokenizer, self.max_tokens = Tokenizer.from_str(tokenizer.to_str()), max_tokens
        self.tokenizer.add_special_tokens([MASK_TOKEN])
        boundary_tokens = [(SPECIAL_TOKENS[token_id], token_id) for token_id in (START, END)]
        self.tokenizer.post_processor = processors.TemplateProcessing(
            "[START] $A [END]", "[START] $A [END] $B [END]", boundary_tokens
        )
        self.tokenizer.encode_special_tokens = True  # A literal "[MASK]" in a sentence is ordinary text.
        self.mask_id = self.tokenizer.get_vocab()[MASK_TOKEN]

    def encode(self, items: Sequence[str]) -> list[list[int]]:
        encodings = self.tokenizer.encode_batch_fast(list(items), add_special_tokens=False)
        return [[START, *encoding.ids[: self.max_tokens - 2], END] for encoding in encodings]
