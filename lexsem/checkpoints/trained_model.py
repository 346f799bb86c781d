"""The base class of every model that a checkpoint stores."""

from abc import ABC, abstractmethod
from typing import Any, Self

import torch

from lexsem.checkpoints.digests import TrainingDigests


class TrainedModel(torch.nn.Module, ABC):
    """A network with its tokenizer, usable without its training code. Each subclass has a name in `lexsem.registry`.

    Attributes:
        training_digests: The hashed training items. `load` assigns those of the checkpoint.
    """

    training_digests = TrainingDigests.create_unknown()

    @abstractmethod
    def get_config(self) -> dict[str, Any]:
        """Returns what `from_config` needs besides the weights: only numbers, strings, lists and dicts."""

    @classmethod
    @abstractmethod
    def from_config(cls, config: dict[str, Any], weights: dict[str, torch.Tensor]) -> Self:
        """Builds the model from the results of `get_config` and `state_dict`.

        A subclass may add keyword arguments for the inference settings that `load` forwards.
        """

    def get_base_weight_names(self) -> set[str]:
        """Returns the `state_dict` keys that checkpoints omit, because `from_config` reads them from a base model."""
        return set()

    def cast_for_inference(self) -> None:
        """Casts the weights to a faster data type, if this model and its device have one."""
