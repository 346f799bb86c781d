"""Glosses -> the token ids that a reverse dictionary reads."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import NamedTuple, Self

import torch
from tokenizers import Tokenizer

from lexsem.encoders.transformer.input_format import InputFormat
from lexsem.encoders.transformer.pretrained import PretrainedModel
from lexsem.encoders.transformer.sentence_inputs import SentenceInputBuilder
from lexsem.encoders.transformer.sentence_settings import SentenceSettings
from lexsem.errors import InputError
from lexsem.processors.vocabularies import END, START, train_subword_tokenizer
from lexsem.records import EmbeddedGloss
from lexsem.runtime.batching import pad_sequences

PADDING_ID = -1


class GlossExample(NamedTuple):
    token_ids: list[int]
    item_index: int


class GlossBatch(NamedTuple):
    token_ids: torch.Tensor  # [glosses, tokens], with `PADDING_ID` on the right
    item_indices: torch.Tensor  # [glosses]: the index of each gloss in its split, which selects its target vector


class GlossProcessor(ABC):
    """The `Processor` of a `ReverseDictionary`. A subclass implements `tokenize`."""

    @abstractmethod
    def tokenize(self, texts: Sequence[str]) -> list[list[int]]:
        """Returns at least one token id for each text. A long text is truncated at its end."""

    def encode(self, items: Sequence[EmbeddedGloss]) -> list[GlossExample]:
        """Returns one example for each item of a whole split."""
        sequences = self.tokenize([item.gloss or "" for item in items])
        return [GlossExample(token_ids, index) for index, token_ids in enumerate(sequences)]

    def get_lengths(self, examples: Sequence[GlossExample]) -> list[tuple[int]]:
        """Returns the token count of each example."""
        return [(len(example.token_ids),) for example in examples]

    def collate(self, examples: Sequence[GlossExample]) -> GlossBatch:
        """Pads examples into one batch."""
        sequences, item_indices = zip(*examples, strict=True)
        return GlossBatch(pad_token_ids(sequences), torch.tensor(item_indices))


class ScratchGlossProcessor(GlossProcessor):
    """Tokenizes glosses for an encoder that is trained from scratch.

    Args:
        tokenizer: A result of `train_subword_tokenizer`.
        max_tokens: The maximum length of a gloss, including its start and end tokens.
    """

    def __init__(self, tokenizer: Tokenizer, max_tokens: int = 64) -> None:
        tokenizer.encode_special_tokens = True  # "[END]" in a gloss is ordinary text.
        self.tokenizer, self.max_tokens = tokenizer, max_tokens

    @classmethod
    def from_glosses(cls, glosses: Iterable[str], vocabulary_size: int = 8000, max_tokens: int = 64) -> Self:
        """Returns a processor whose lower-case subwords are learned from the distinct `glosses`."""
        return cls(train_subword_tokenizer(dict.fromkeys(glosses), vocabulary_size, lowercase=True), max_tokens)

    def tokenize(self, texts: Sequence[str]) -> list[list[int]]:
        encodings = self.tokenizer.encode_batch_fast(list(texts))
        return [[START, *encoding.ids[: self.max_tokens - 2], END] for encoding in encodings]


class PretrainedGlossProcessor(GlossProcessor):
    """Tokenizes glosses for a pretrained Transformer.

    Args:
        source: The model whose tokenizer is used.
        max_tokens: The maximum length of a gloss, including its special tokens and any prompt.
        settings: The sentence-transformers settings of the model, if it has any.

    Attributes:
        tokenizer: The unmodified tokenizer, which a checkpoint stores. `input_builder` modifies its own copy.
    """

    def __init__(self, source: PretrainedModel, max_tokens: int = 64, settings: SentenceSettings | None = None) -> None:
        if source.has_decoder_stack:
            raise InputError(f"{source.name} is an encoder-decoder. Use an encoder, such as BERT.")
        self.input_format = InputFormat(source.input_format.raw)
        self.tokenizer, self.settings = source.load_tokenizer(), settings
        self.input_builder = SentenceInputBuilder(
            source.load_tokenizer(), source.config, max_tokens, self.input_format, settings
        )

    def tokenize(self, texts: Sequence[str]) -> list[list[int]]:
        return [list(text_input.input.ids) or [0] for text_input in self.input_builder.build_from_texts(texts)]


def pad_token_ids(sequences: Sequence[Sequence[int]]) -> torch.Tensor:
    """Returns [sequences, tokens], with `PADDING_ID` on the right."""
    return torch.from_numpy(pad_sequences(sequences, PADDING_ID))
