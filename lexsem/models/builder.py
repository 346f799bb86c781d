"""The base class of a `model` section whose model needs no training loop. Importing it does not import torch."""

from abc import ABC, abstractmethod
from typing import TYPE_CHECKING, Any, ClassVar

from lexsem.splits.base import Splits

if TYPE_CHECKING:
    from lexsem.checkpoints.trained_model import TrainedModel


class ModelBuilder[SplitsType: Splits[Any]](ABC):
    """The settings of a model in a run with `lightning: false`. The run instantiates them before it writes any file.

    Attributes:
        unstored_settings: The settings that are None in the checkpoint's copy of the run's config.
    """

    unstored_settings: ClassVar[tuple[str, ...]] = ()

    @property
    def stores_training_items(self) -> bool:
        """Whether the model depends on the training split, as through few-shot examples."""
        return True

    @abstractmethod
    def build_model(self, splits: SplitsType) -> TrainedModel:
        """Returns the model that the run stores and tests."""
