"""Usages and glosses -> batches of token ids, and generated token ids -> glosses."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields
from typing import Any, NamedTuple, Self

import torch
from tokenizers import Tokenizer

from lexsem.encoders.alignment import align_usages
from lexsem.processors.hints import HintIndex, restore_hint_index
from lexsem.processors.vocabularies import CTXT, DDUM, END, PAD, START, UNKNOWN
from lexsem.records import DefinedUsage, Usage
from lexsem.runtime.batching import iterate_chunks, pad_sequences

IGNORE_INDEX = -100
CONTEXT_MARK, DEFINIENDUM_MARK, HINT_MARK = b"\0", b"\1", b"\2"
TOKENIZER_CHUNK_SIZE = 4096  # The tokenizer's output is large, so only this many texts are tokenized at a time.

_MAX_HEADWORD_TOKENS = 64


class Source(NamedTuple):
    """The token ids of a model's input, and for each a `CONTEXT_MARK`, `DEFINIENDUM_MARK` or `HINT_MARK`."""

    ids: tuple[int, ...]
    marks: bytes


class DefinitionExample(NamedTuple):
    """A tokenized input and its gloss, which has an end token."""

    source: Source
    labels: list[int]


class SourceBatch(NamedTuple):
    """Padded inputs."""

    ids: torch.Tensor  # [batch, source length], or [batch, dimension] for a model that reads vectors
    marks: torch.Tensor  # [batch, source length]
    mask: torch.Tensor  # [batch, source length]: false at padding

    def to(self, device: torch.device) -> SourceBatch:
        return SourceBatch(*(tensor.to(device) for tensor in self))


class DefinitionBatch(NamedTuple):
    """Padded inputs and their glosses."""

    source: SourceBatch
    labels: torch.Tensor  # [batch, gloss length]: `IGNORE_INDEX` at padding

    @property
    def padded_token_count(self) -> int:
        """The number of source and gloss tokens, including padding."""
        return self.source.mask.numel() + self.labels.numel()

    def to(self, device: torch.device) -> DefinitionBatch:
        return DefinitionBatch(self.source.to(device), self.labels.to(device))


@dataclass(frozen=True, eq=False)
class GlossProcessor:
    """Converts between glosses and token ids, whatever the model's input is.

    Attributes:
        gloss_tokenizer: The decoder's tokenizer.
    """

    gloss_tokenizer: Tokenizer

    def __post_init__(self) -> None:
        self.gloss_tokenizer.encode_special_tokens = True  # "[PAD]" in a user's text is not the special token.

    def encode_glosses(self, glosses: Sequence[str]) -> list[list[int]]:
        """Returns the token ids of each gloss, followed by the end token."""
        return [[*token_ids, END] for token_ids in self._tokenize_glosses(glosses)]

    def decode_glosses(self, token_ids: list[list[int]]) -> list[str]:
        """Returns the text of each sequence, without special tokens."""
        return [gloss.strip() for gloss in self.gloss_tokenizer.decode_batch(token_ids)]

    def _tokenize_glosses(self, glosses: Sequence[str]) -> Iterator[list[int]]:
        for chunk in iterate_chunks(glosses, TOKENIZER_CHUNK_SIZE):
            yield from (encoding.ids for encoding in self.gloss_tokenizer.encode_batch_fast(chunk))


@dataclass(frozen=True, eq=False, kw_only=True)
class DefinitionProcessor(GlossProcessor):
    """The `Processor` of a `DefinitionModel`. A source is `[DDUM] word [CTXT] example [START] hint [START] hint`.

    Attributes:
        source_tokenizer: The encoder's tokenizer.
        source_vectors: [words, dimension], the frozen vector of each token of `source_tokenizer` after the special
            ones. None if the model learns its source embeddings.
        includes_example: Whether a source has the usage's example. Without one, it has the headword alone.
        prefix: Whether a source starts with `[DDUM] word [CTXT]`.
        max_example_tokens: A longer example is truncated around its target.
        related_words: The index from which hints are retrieved. None gives no hints.
        max_hint_tokens: A longer hint is truncated.
    """

    source_tokenizer: Tokenizer
    source_vectors: torch.Tensor | None = None
    includes_example: bool = True
    prefix: bool = True
    max_example_tokens: int = 64
    related_words: HintIndex | None = None
    max_hint_tokens: int = 20

    def __post_init__(self) -> None:
        super().__post_init__()
        self.source_tokenizer.encode_special_tokens = True

    def get_config(self) -> dict[str, Any]:
        """Returns the fields as plain values, except for `source_vectors`, which are among the model's weights."""
        config = {field.name: getattr(self, field.name) for field in fields(self) if field.name != "source_vectors"}
        return config | {
            "source_tokenizer": self.source_tokenizer.to_str(),
            "gloss_tokenizer": self.gloss_tokenizer.to_str(),
            "related_words": self.related_words and self.related_words.get_config(),
        }

    @classmethod
    def from_config(cls, config: dict[str, Any], source_vectors: torch.Tensor | None = None) -> Self:
        """Builds the processor from the result of `get_config`."""
        objects: dict[str, Any] = {
            "source_tokenizer": Tokenizer.from_str(config["source_tokenizer"]),
            "gloss_tokenizer": Tokenizer.from_str(config["gloss_tokenizer"]),
            "related_words": restore_hint_index(config["related_words"]),
        }
        return cls(**config | objects, source_vectors=source_vectors)

    def encode(self, items: Sequence[DefinedUsage]) -> list[DefinitionExample]:
        """Returns one example for each item. No hint of an item has that item's gloss."""
        glosses = [item.gloss for item in items]
        sources = self.encode_sources([item.usage for item in items], glosses)
        return list(map(DefinitionExample, sources, self.encode_glosses(glosses), strict=True))

    def get_lengths(self, examples: Sequence[DefinitionExample]) -> list[tuple[int, int]]:
        """Returns the token counts of each example's source and gloss."""
        return [(len(source.ids), len(labels)) for source, labels in examples]

    def collate(self, examples: Sequence[DefinitionExample]) -> DefinitionBatch:
        """Pads the sources and the glosses on the right."""
        sources, labels = zip(*examples, strict=True)
        return DefinitionBatch(self.collate_sources(sources), torch.from_numpy(pad_sequences(labels, IGNORE_INDEX)))

    def collate_sources(self, sources: Sequence[Source]) -> SourceBatch:
        """Pads the sources on the right."""
        ids = torch.from_numpy(pad_sequences([source.ids for source in sources], PAD))
        marks = torch.from_numpy(pad_sequences([list(source.marks) for source in sources], ord(CONTEXT_MARK)))
        lengths = torch.tensor([len(source.ids) for source in sources])
        return SourceBatch(ids, marks, torch.arange(ids.shape[1]) < lengths[:, None])

    def encode_sources(self, usages: Sequence[Usage], excluded_glosses: Sequence[str] | None = None) -> list[Source]:
        """Returns the source of each usage. `excluded_glosses` has, for each, a gloss that no hint of it may have."""
        hints: list[list[str]] = [[] for _ in usages]
        if self.related_words:
            hints = self.related_words.find_hints(self.select_contexts(usages), excluded_glosses)
        usage_chunks, hint_chunks = (
            iterate_chunks(usages, TOKENIZER_CHUNK_SIZE),
            iterate_chunks(hints, TOKENIZER_CHUNK_SIZE),
        )
        chunks = zip(usage_chunks, map(self._encode_hints, hint_chunks), strict=True)
        return [source for chunk in chunks for source in self._iterate_sources(*chunk)]

    def select_contexts(self, usages: Sequence[Usage]) -> Sequence[Usage]:
        """Returns `usages`, or their headwords alone if `includes_example` is false."""
        return usages if self.includes_example else [Usage.whole(usage.headword) for usage in usages]

    def _iterate_sources(self, usages: Sequence[Usage], hints: Sequence[list[list[int]]]) -> Iterator[Source]:
        headwords = self.source_tokenizer.encode_batch_fast([usage.headword for usage in usages])
        alignments = iter(align_usages(self.source_tokenizer, list(filter(self._uses_example, usages))))
        for usage, headword, usage_hints in zip(usages, headwords, hints, strict=True):
            ids = headword.ids[:_MAX_HEADWORD_TOKENS] or [UNKNOWN]
            marks = DEFINIENDUM_MARK * len(ids)
            if self.prefix:
                ids, marks = [DDUM, *ids, CTXT], CONTEXT_MARK + marks + CONTEXT_MARK
            if self._uses_example(usage):
                alignment = next(alignments)
                example_ids, target = alignment.crop_to_window(alignment.select_window(self.max_example_tokens))
                example_marks = CONTEXT_MARK * target.start + DEFINIENDUM_MARK * len(target)
                example_marks = example_marks.ljust(len(example_ids), CONTEXT_MARK)
                ids, marks = (ids + example_ids, marks + example_marks) if self.prefix else (example_ids, example_marks)
            ids += [token_id for hint_ids in usage_hints for token_id in (START, *hint_ids)]
            yield Source(tuple(ids), marks.ljust(len(ids), HINT_MARK))

    def _encode_hints(self, hints: Sequence[list[str]]) -> list[list[list[int]]]:
        """Returns the token ids of each hint of each usage."""
        texts = list(dict.fromkeys(hint for usage_hints in hints for hint in usage_hints))
        encodings = self.source_tokenizer.encode_batch_fast(texts, add_special_tokens=False)
        ids = {text: encoding.ids[: self.max_hint_tokens] for text, encoding in zip(texts, encodings, strict=True)}
        return [[ids[hint] for hint in usage_hints] for usage_hints in hints]

    def _uses_example(self, usage: Usage) -> bool:
        return self.includes_example and usage.has_context
