"""The DataModule of every task whose items fit in memory and vary in length."""

from typing import Any

from pytorch_lightning import LightningDataModule
from torch.utils.data import DataLoader

from lexsem.datamodules.loaders import build_training_loader, build_validation_loader
from lexsem.processors.base import Processor
from lexsem.records import Split
from lexsem.runtime.batching import ShuffledBatchSampler, make_token_batches
from lexsem.splits.base import Splits

# A small data set gets smaller batches, so that an epoch still has enough steps to learn from.
_MIN_BATCH_COUNT = 50
_MIN_BATCH_TOKENS = 256


class TokenDataModule[Item, Example, Batch](LightningDataModule):
    """Serves batches of examples of similar length, under a token budget. Call `setup` before the loaders.

    Args:
        splits: The items. `splits.seed` seeds the order of the training batches.
        processor: Tokenizes and collates the items.
        batch_tokens: The maximum number of tokens in a padded batch. A longer example forms its own batch.
    """

    def __init__(self, splits: Splits[Item], processor: Processor[Item, Example, Batch], batch_tokens: int) -> None:
        super().__init__()
        self.splits, self.processor, self.batch_tokens = splits, processor, batch_tokens
        self._examples: dict[Split, list[Example]] = {}

    def setup(self, stage: str = "fit") -> None:
        """Tokenizes the training and validation splits. An `Evaluator` reads the test split, without batches."""
        splits: tuple[Split, ...] = ("train", "validation")
        self._examples = {split: self.processor.encode(self.splits[split]) for split in splits}

    def train_dataloader(self) -> DataLoader[Any]:
        examples = self._examples["train"]
        lengths = self.processor.get_lengths(examples)
        token_count = sum(map(sum, lengths))
        batch_tokens = min(self.batch_tokens, max(token_count // _MIN_BATCH_COUNT, _MIN_BATCH_TOKENS))
        sampler = ShuffledBatchSampler(lengths, batch_tokens, self.splits.seed)
        return build_training_loader(examples, sampler, self.processor.collate)

    def val_dataloader(self) -> DataLoader[Any]:
        examples = self._examples["validation"]
        batch_indices = make_token_batches(self.processor.get_lengths(examples), self.batch_tokens)
        return build_validation_loader(examples, batch_indices, self.processor.collate)
