"""Loads trained models from checkpoints."""

from pathlib import Path
from typing import Any, overload

import torch

from lexsem.checkpoints.files import Checkpoint
from lexsem.checkpoints.trained_model import TrainedModel
from lexsem.errors import InputError
from lexsem.registry import get_model_class, get_model_name
from lexsem.runtime.devices import select_device

type Device = str | torch.device | None


@overload
def load(path: str | Path, device: Device = None, *, expected_type: None = None, **settings: Any) -> TrainedModel: ...
@overload
def load[Model](path: str | Path, device: Device = None, *, expected_type: type[Model], **settings: Any) -> Model: ...
def load(path: str | Path, device: Device = None, *, expected_type: type | None = None, **settings: Any) -> object:
    """Loads the model of a checkpoint, without running any code from the file.

    Args:
        path: A `.ckpt` file of this release or an earlier one.
        device: The device of the model. The default is a CUDA GPU if there is one, and otherwise the CPU.
        expected_type: A protocol such as `DefinitionGenerator`, or a class. It becomes the static type of the result.
        **settings: Inference settings of the model, as in `generation={"beams": 1}`.

    Returns:
        The model, in evaluation mode.

    Raises:
        InputError: If the file is not a valid checkpoint, or its model is not an instance of `expected_type`.
    """
    model = restore_model(Checkpoint.read(path), device, **settings)
    if expected_type and not isinstance(model, expected_type):
        raise InputError(f"{path} has a {get_model_name(type(model))} model, which is not a {expected_type.__name__}.")
    return model


def restore_model(checkpoint: Checkpoint, device: Device = None, **settings: Any) -> TrainedModel:
    """Builds the model of a checkpoint that has been read. The other arguments are those of `load`."""
    model_class: type[TrainedModel] = get_model_class(checkpoint.kind)
    model = model_class.from_config(checkpoint.model_config, checkpoint.weights, **settings)
    model.eval().to(select_device(device))
    model.training_digests = checkpoint.digests
    if checkpoint.config.get("trainer", {}).get("precision") != "32-true":
        model.cast_for_inference()
    return model
