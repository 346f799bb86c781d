"""Freezes the lower layers of a pretrained Transformer."""

from typing import Any

from lexsem.encoders.transformer.generic_network import find_blocks
from lexsem.errors import InputError


def freeze_layers(backbone: Any, layer_count: int | None) -> None:
    """Freezes the embeddings and the first `layer_count` layers of a `transformers` model. None freezes nothing.

    Raises:
        InputError: If the layers share their weights, or no layer would be trained.
    """
    if layer_count is None:
        return
    depth = backbone.config.num_hidden_layers
    blocks = find_blocks(backbone, depth)
    if blocks is None:
        raise InputError("This model shares its weights between layers, so model.frozen_layers must be null.")
    if not 0 <= layer_count < depth:
        raise InputError(f"The model has {depth} layers, so model.frozen_layers must be from 0 to {depth - 1}.")
    first_trainable_parameter = next(blocks[layer_count].parameters())
    for parameter in backbone.parameters():
        if parameter is first_trainable_parameter:
            break
        parameter.requires_grad_(False)
