"""Usages and glosses -> the token ids of a decoder-only model."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import torch

from lexsem.errors import InputError
from lexsem.processors.chat_format import ChatFormat
from lexsem.processors.chat_prompts import ChatPrompt, ChatPrompter
from lexsem.processors.definitions import (
    IGNORE_INDEX,
    TOKENIZER_CHUNK_SIZE,
    DefinitionBatch,
    DefinitionExample,
    Source,
    SourceBatch,
)
from lexsem.records import DefinedUsage, Usage
from lexsem.runtime.batching import iterate_chunks, pad_sequences


@dataclass(frozen=True, eq=False)
class ChatProcessor:
    """The `Processor` of a `DecoderDefinitionModel`. A source is a rendered chat that ends where the reply starts.

    Attributes:
        prompter: Builds the messages.
        chat_format: Renders and tokenizes them.
        max_length: The model's context length in tokens, or None if it has no limit.
    """

    prompter: ChatPrompter
    chat_format: ChatFormat
    max_length: int | None = None

    def get_config(self) -> dict[str, Any]:
        """Returns the fields as plain values."""
        return {
            "prompter": self.prompter.get_config(),
            "chat_format": self.chat_format.get_config(),
            "max_length": self.max_length,
        }

    @classmethod
    def from_config(cls, config: dict[str, Any]) -> Self:
        """Builds the processor from the result of `get_config`."""
        prompter = ChatPrompter.from_config(config["prompter"])
        return cls(prompter, ChatFormat.from_config(config["chat_format"]), config["max_length"])

    def encode(self, items: Sequence[DefinedUsage]) -> list[DefinitionExample]:
        """Returns one example for each item. No shot of an item has that item's gloss."""
        glosses = [item.gloss for item in items]
        sources = self.encode_sources([item.usage for item in items], glosses)
        examples = list(map(DefinitionExample, sources, self.encode_glosses(glosses), strict=True))
        self.validate_length(max(map(sum, self.get_lengths(examples)), default=0))
        return examples

    def encode_sources(self, usages: Sequence[Usage], excluded_glosses: Sequence[str] | None = None) -> list[Source]:
        """Returns the source of each usage. `excluded_glosses` has, for each, a gloss that no shot of it may have."""
        chunks = iterate_chunks(self.prompter.build_prompts(usages, excluded_glosses), TOKENIZER_CHUNK_SIZE)
        return [source for chunk in chunks for source in self._iterate_sources(chunk)]

    def encode_glosses(self, glosses: Sequence[str]) -> list[list[int]]:
        """Returns the token ids of each gloss as a reply, followed by the end token."""
        chunks = iterate_chunks(glosses, TOKENIZER_CHUNK_SIZE)
        return [token_ids for chunk in chunks for token_ids in self.chat_format.encode_replies(chunk)]

    def get_lengths(self, examples: Sequence[DefinitionExample]) -> list[tuple[int, int]]:
        """Returns the token counts of each example's source and gloss."""
        return [(len(source.ids), len(labels)) for source, labels in examples]

    def collate(self, examples: Sequence[DefinitionExample]) -> DefinitionBatch:
        """Pads the sources on the left and the glosses on the right, so that all glosses start at one position."""
        self.validate_length(max(map(sum, self.get_lengths(examples))))
        sources, labels = zip(*examples, strict=True)
        return DefinitionBatch(self.collate_sources(sources), torch.from_numpy(pad_sequences(labels, IGNORE_INDEX)))

    def collate_sources(self, sources: Sequence[Source]) -> SourceBatch:
        """Pads the sources on the left."""
        ids = _pad_left([source.ids for source in sources], self.chat_format.end_ids[0])
        marks = _pad_left([list(source.marks) for source in sources], 0)
        return SourceBatch(ids, marks, _pad_left([[1] * len(source.ids) for source in sources], 0).bool())

    def validate_length(self, token_count: int) -> None:
        """Raises an `InputError` if a prompt and a gloss of `token_count` tokens in total exceed `max_length`."""
        if self.max_length is not None and token_count > self.max_length:
            raise InputError(
                f"A prompt and its gloss need {token_count} tokens, but the model's context length is "
                f"{self.max_length}. Reduce model.prompt.shots, model.prompt.window or model.generation.max_tokens."
            )

    def _iterate_sources(self, prompts: Sequence[ChatPrompt]) -> Iterator[Source]:
        texts = [self.chat_format.render_messages(prompt.messages) for prompt in prompts]
        encodings = self.chat_format.tokenizer(texts, add_special_tokens=False, verbose=False).encodings
        for prompt, text, encoding in zip(prompts, texts, encodings, strict=True):
            question = prompt.messages[-1]["content"]
            # A template may strip the outer white space of a message.
            question_index = text.rfind(question.strip())
            if question_index < 0:
                raise InputError(f"The chat template of model.name omits or changes the user message {question!r}.")
            offset = question_index - (len(question) - len(question.lstrip()))
            token_offsets = np.array(encoding.offsets) - offset
            overlaps = [(token_offsets[:, 0] < end) & (start < token_offsets[:, 1]) for start, end in prompt.spans]
            yield Source(tuple(encoding.ids), np.any(overlaps, axis=0).tobytes())


def _pad_left(rows: Sequence[Sequence[int]], value: int) -> torch.Tensor:
    return torch.from_numpy(pad_sequences([row[::-1] for row in rows], value)).flip(1)
