"""The DataModule of networks that learn from running text, and its `datamodule` sections."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from typing import Any

import numpy as np
import torch
from pytorch_lightning import LightningDataModule
from torch.utils.data import DataLoader

from lexsem.bounds import NonNegativeInt
from lexsem.datamodules.base import DataModuleConfig
from lexsem.datamodules.loaders import build_streaming_loader, build_validation_loader
from lexsem.errors import InputError
from lexsem.processors.text import TextProcessor
from lexsem.runtime.batching import iterate_chunks, make_token_batches
from lexsem.splits.text import StreamedSplits, TextSplitConfig, TextSplits
from lexsem.splits.words import WordSplitConfig, WordSplits

_SHUFFLE_BUFFER_SIZE = 10_000


class TextDataModule(LightningDataModule):
    """Serves padded token ids [texts, tokens]. Call `setup` before the loaders.

    The training stream is infinite, so training ends at `trainer.max_steps`.

    Args:
        splits: The sentences or words. `splits.seed` seeds the order of the training batches.
        processor: Tokenizes and pads them.
        batch_tokens: The maximum number of tokens in a padded batch. A longer text forms its own batch.
    """

    def __init__(self, splits: StreamedSplits, processor: TextProcessor, batch_tokens: int) -> None:
        super().__init__()
        self.splits, self.processor, self.batch_tokens = splits, processor, batch_tokens
        self._validation_examples: list[list[int]] = []

    def setup(self, stage: str = "fit") -> None:
        """Tokenizes the validation split. Training texts are tokenized as they are streamed."""
        self._validation_examples = self._encode_texts(self.splits["validation"])

    def train_dataloader(self) -> DataLoader[Any]:
        return build_streaming_loader(self._iterate_training_batches)

    def val_dataloader(self) -> DataLoader[Any]:
        examples = self._validation_examples
        batch_indices = make_token_batches(self.processor.get_lengths(examples), self.batch_tokens)
        return build_validation_loader(examples, batch_indices, self.processor.collate)

    def _iterate_training_batches(self) -> Iterator[torch.Tensor]:
        rng = np.random.default_rng(self.splits.seed)
        for epoch in count():
            for texts in iterate_chunks(self.splits.iterate_training_texts(epoch), _SHUFFLE_BUFFER_SIZE):
                examples = self._encode_texts(texts)
                for indices in make_token_batches(self.processor.get_lengths(examples), self.batch_tokens, rng):
                    yield self.processor.collate([examples[index] for index in indices])

    def _encode_texts(self, texts: Sequence[str]) -> list[list[int]]:
        """Returns the token ids of each text that has any."""
        examples = [token_ids for token_ids in self.processor.encode(texts) if token_ids]
        if not examples:
            raise InputError("The text has no words that this model can tokenize.")
        return examples


@dataclass(frozen=True, kw_only=True)
class TextDataConfig[SplitsType: StreamedSplits](DataModuleConfig[SplitsType]):
    """The settings of a `TextDataModule`.

    Attributes:
        batch_tokens: The maximum number of tokens in a padded batch.
    """

    batch_tokens: NonNegativeInt = 1024

    def build_datamodule(self, splits: SplitsType, processor: TextProcessor) -> TextDataModule:
        return TextDataModule(splits, processor, self.batch_tokens)


@dataclass(frozen=True, kw_only=True)
class SentenceDataConfig(TextSplitConfig, TextDataConfig[TextSplits]):
    """Batches of sentences."""


@dataclass(frozen=True, kw_only=True)
class WordDataConfig(WordSplitConfig, TextDataConfig[WordSplits]):
    """Batches of words, with one token for each character."""
