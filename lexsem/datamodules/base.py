"""The base class of a training run's `datamodule` section."""

from abc import abstractmethod
from dataclasses import dataclass
from typing import Any

from pytorch_lightning import LightningDataModule

from lexsem.splits.base import SplitConfig, Splits


@dataclass(frozen=True, kw_only=True)
class DataModuleConfig[SplitsType: Splits[Any]](SplitConfig[SplitsType]):
    """The settings that split records, and that serve the splits in batches."""

    @abstractmethod
    def build_datamodule(self, splits: SplitsType, processor: Any) -> LightningDataModule:
        """Returns a DataModule that serves `splits` in the input format of `processor`."""
