"""The `datamodule` sections that combine a kind of split with a `TokenDataModule`."""

from dataclasses import dataclass
from typing import Any

from lexsem.bounds import NonNegativeInt
from lexsem.datamodules.base import DataModuleConfig
from lexsem.datamodules.tokens import TokenDataModule
from lexsem.processors.base import Processor
from lexsem.splits.base import Splits
from lexsem.splits.definitions import DefinitionSplitConfig, DefinitionSplits
from lexsem.splits.gloss_vectors import GlossVectorSplitConfig, GlossVectorSplits
from lexsem.splits.pairs import PairSplitConfig, PairSplits


@dataclass(frozen=True, kw_only=True)
class TokenDataConfig[SplitsType: Splits[Any]](DataModuleConfig[SplitsType]):
    """The settings of a `TokenDataModule`.

    Attributes:
        batch_tokens: The maximum number of tokens in a padded batch.
    """

    batch_tokens: NonNegativeInt = 1024

    def build_datamodule(
        self, splits: SplitsType, processor: Processor[Any, Any, Any]
    ) -> TokenDataModule[Any, Any, Any]:
        return TokenDataModule(splits, processor, self.batch_tokens)


@dataclass(frozen=True, kw_only=True)
class DefinitionDataConfig(DefinitionSplitConfig, TokenDataConfig[DefinitionSplits]):
    """Batches of usages and their glosses."""


@dataclass(frozen=True, kw_only=True)
class GlossVectorDataConfig(GlossVectorSplitConfig, TokenDataConfig[GlossVectorSplits]):
    """Batches of glosses and their words' vectors, for a model in either direction."""


@dataclass(frozen=True, kw_only=True)
class PairDataConfig(PairSplitConfig, TokenDataConfig[PairSplits]):
    """Batches of labelled pairs of usages."""
