import pytest
import torch

from lexsem.models.definitions.config import GenerationConfig, ScratchDefinitionConfig
from lexsem.splits.definitions import DefinitionSplitConfig
from tests import toy


@pytest.fixture
def splits():
    return DefinitionSplitConfig().split_records(toy.build_entries(), language="fr")


@pytest.fixture
def build_module(splits):
    """Returns a factory of untrained modules, whose weights are large enough for all inputs to affect the output."""

    def build_untrained_module(**settings):
        defaults = {"backbone": toy.BACKBONE | {"init_std": 0.3}, "generation": GenerationConfig(max_tokens=6)}
        config = ScratchDefinitionConfig(**defaults | settings)
        torch.manual_seed(0)
        return config.build_module(splits, config.build_processor(splits)).eval()

    return build_untrained_module
