"""The `datamodule` section of a definition benchmark."""

from dataclasses import dataclass

from lexsem.datamodules.configs import DefinitionDataConfig
from lexsem.splits.definition_benchmarks import BenchmarkSplitConfig


@dataclass(frozen=True, kw_only=True)
class BenchmarkDataConfig(BenchmarkSplitConfig, DefinitionDataConfig):
    """Batches of usages and their glosses, with the splits of a published benchmark."""
