"""The DataModule of probes."""

from dataclasses import dataclass
from functools import partial
from typing import Any

from pytorch_lightning import LightningDataModule
from torch.utils.data import DataLoader

from lexsem.bounds import NonNegativeInt
from lexsem.datamodules.base import DataModuleConfig
from lexsem.datamodules.loaders import Collate, build_training_loader, build_validation_loader
from lexsem.processors.probes import ProbeBatch, ProbeProcessor
from lexsem.records import Split
from lexsem.runtime.batching import ShuffledBatchSampler, make_token_batches
from lexsem.splits.probes import ProbeSplitConfig, ProbeSplits

# A small data set gets smaller batches, so that an epoch still has enough steps to learn from.
_MIN_BATCH_COUNT = 50
_MIN_BATCH_SIZE = 8


class ProbeDataModule(LightningDataModule):
    """Serves batches of frozen features and their classes. Call `setup` before the loaders.

    Args:
        splits: The tokens and their features. `splits.seed` seeds the order of the training batches.
        processor: Encodes the labels.
        batch_size: The maximum number of tokens in a batch.
    """

    def __init__(self, splits: ProbeSplits, processor: ProbeProcessor, batch_size: int) -> None:
        super().__init__()
        self.splits, self.processor, self.batch_size = splits, processor, batch_size
        self._encoded_splits: dict[Split, ProbeBatch] = {}

    def setup(self, stage: str = "fit") -> None:
        """Encodes the training and validation splits. An `Evaluator` reads the test split, without batches."""
        splits: tuple[Split, ...] = ("train", "validation")
        self._encoded_splits = {
            split: self.processor.encode_split(self.splits[split], self.splits.features[split]) for split in splits
        }

    def train_dataloader(self) -> DataLoader[Any]:
        token_count = len(self.splits["train"])
        batch_size = min(self.batch_size, max(token_count // _MIN_BATCH_COUNT, _MIN_BATCH_SIZE))
        sampler = ShuffledBatchSampler([1] * token_count, batch_size, self.splits.seed)
        return build_training_loader(range(token_count), sampler, self._make_collate("train"))

    def val_dataloader(self) -> DataLoader[Any]:
        token_count = len(self.splits["validation"])
        batch_indices = make_token_batches([1] * token_count, self.batch_size)
        return build_validation_loader(range(token_count), batch_indices, self._make_collate("validation"))

    def _make_collate(self, split: Split) -> Collate[int]:
        return partial(self.processor.select_batch, self._encoded_splits[split])


@dataclass(frozen=True, kw_only=True)
class ProbeDataConfig(ProbeSplitConfig, DataModuleConfig[ProbeSplits]):
    """Batches of labelled tokens' features.

    Attributes:
        batch_size: The maximum number of tokens in a batch.
    """

    batch_size: NonNegativeInt = 256

    def build_datamodule(self, splits: ProbeSplits, processor: ProbeProcessor) -> ProbeDataModule:
        return ProbeDataModule(splits, processor, self.batch_size)
