"""LoRA adapters on any `transformers` model: adding them, storing only them, merging them, and exporting the result."""

from collections.abc import Mapping, Sequence
from copy import deepcopy
from pathlib import Path
from typing import Any

import torch
from transformers import AutoConfig, PreTrainedModel

from lexsem.errors import InputError
from lexsem.runtime.storage import validate_export_directory

_LORA_SCALE = 2  # lora_alpha / rank
_ADAPTER_NAME = "default"
_DOWN_PROJECTION_SUFFIX = f".lora_A.{_ADAPTER_NAME}.weight"


def add_adapters(backbone: Any, rank: int, token_ids: Sequence[int] = ()) -> None:
    """Adds trainable LoRA adapters to the linear layers of `backbone` in place, and freezes its other weights.

    Args:
        backbone: A `transformers` model with a language modeling head, which gets no LoRA adapter.
        rank: The rank of the adapters.
        token_ids: The tokens whose input and output embeddings are trained too.
    """
    import peft

    config = peft.LoraConfig(r=rank, lora_alpha=_LORA_SCALE * rank, target_modules="all-linear")
    peft.inject_adapter_in_model(config, backbone, _ADAPTER_NAME)
    if token_ids:
        _add_token_adapters(backbone, list(token_ids))


def find_frozen_weight_names(backbone: torch.nn.Module, prefix: str = "") -> set[str]:
    """Returns the `state_dict` keys of the frozen parameters and the buffers of `backbone`, each after `prefix`."""
    weights = backbone.state_dict(prefix=prefix, keep_vars=True)
    return {name for name, tensor in weights.items() if not tensor.requires_grad}


def merge_adapters(backbone: Any, weights: Mapping[str, torch.Tensor], token_ids: Sequence[int] = ()) -> None:
    """Merges trained adapters into `backbone` in place, which leaves it frozen and without adapter layers.

    Args:
        backbone: The base model.
        weights: The tensors that `add_adapters` made trainable, by `state_dict` key. If empty, nothing is merged.
        token_ids: The argument that `add_adapters` had.

    Raises:
        InputError: If `weights` lacks a tensor of the adapters.
    """
    if rank := _find_rank(weights):
        add_adapters(backbone, rank, token_ids)
        adapter_names = backbone.state_dict().keys() - find_frozen_weight_names(backbone)
        if missing_names := sorted(adapter_names - weights.keys()):
            raise InputError(f"The checkpoint does not match its base model: it has no tensor {missing_names[0]}.")
        backbone.load_state_dict({name: weights[name] for name in adapter_names}, strict=False)
        _merge_adapter_layers(backbone)
    backbone.requires_grad_(False)


def restore_backbone(config: dict[str, Any], weights: dict[str, torch.Tensor], auto_class: Any) -> PreTrainedModel:
    """Builds a model from a checkpoint that stores all its weights, without opening the base model.

    Args:
        config: The `model_type` and the arguments of the model's `transformers` config.
        weights: The whole `state_dict`. Any LoRA adapters on `nn.Linear` layers are merged.
        auto_class: A `transformers` auto class, such as `AutoModelForCausalLM`.
    """
    merged_weights = {
        name.replace(".base_layer.", "."): tensor for name, tensor in weights.items() if ".lora_" not in name
    }
    for name, down_projection in weights.items():
        if name.endswith(_DOWN_PROJECTION_SUFFIX):
            base_name = name.replace(_DOWN_PROJECTION_SUFFIX, ".weight")
            merged_weights[base_name] = merged_weights[base_name].addmm(
                weights[name.replace("lora_A", "lora_B")], down_projection, alpha=_LORA_SCALE
            )
    backbone_config = AutoConfig.for_model(**config)
    with torch.device("meta"):
        backbone = auto_class.from_config(backbone_config, trust_remote_code=False)
    # Buffers that are not stored, such as M2M100's position embeddings, must be computed on a real device.
    if {name for name, _ in backbone.named_buffers()} - merged_weights.keys():
        backbone = auto_class.from_config(backbone_config, trust_remote_code=False)
    backbone.load_state_dict(merged_weights, assign=True)
    return backbone


def export_backbone(directory: str | Path, backbone: Any, tokenizer: Any, marking: str = "none") -> None:
    """Writes a model, with any adapters merged, and its tokenizer for `from_pretrained`.

    Args:
        directory: A new or empty directory.
        backbone: A `transformers` model, which is not modified.
        tokenizer: Its `transformers` tokenizer.
        marking: The marking that the model was trained with.

    Raises:
        InputError: If `marking` is not `none`, or `directory` is not empty.
    """
    if marking != "none":
        raise InputError(
            f"A model with model.marking={marking} cannot be exported, since `transformers` would run it without "
            "that marking. Use its checkpoint with lexsem.load, or train with model.marking=none."
        )
    directory = validate_export_directory(directory)
    if _find_rank(backbone.state_dict()):
        backbone = deepcopy(backbone)
        _merge_adapter_layers(backbone)
    backbone.save_pretrained(directory)
    tokenizer.save_pretrained(directory)


def _find_rank(weights: Mapping[str, torch.Tensor]) -> int | None:
    """Returns the rank of the LoRA adapters in `weights`, or None if there are none."""
    return min(
        (len(tensor) for name, tensor in weights.items() if name.endswith(_DOWN_PROJECTION_SUFFIX)), default=None
    )


def _add_token_adapters(backbone: Any, token_ids: list[int]) -> None:
    """Wraps each layer that has the input or output embedding matrix. Layers that share a matrix share an adapter."""
    from peft import TrainableTokensConfig

    from lexsem.models.definitions.token_adapter import TokenAdapter

    # `LoraConfig.trainable_token_indices` ties layers according to the config, which `transformers` sets to tied for
    # Flan-T5 although its two matrices differ.
    config = TrainableTokensConfig(token_indices=token_ids)
    for matrix in dict.fromkeys([backbone.get_input_embeddings().weight, backbone.get_output_embeddings().weight]):
        parameters = backbone.named_parameters(remove_duplicate=False)
        first_adapter = None
        for layer_name in [name.removesuffix(".weight") for name, parameter in parameters if parameter is matrix]:
            adapter = TokenAdapter(backbone.get_submodule(layer_name), _ADAPTER_NAME, config, first_adapter)
            adapter.update_layer(_ADAPTER_NAME, config, first_adapter)
            backbone.set_submodule(layer_name, adapter)
            first_adapter = first_adapter or adapter


def _merge_adapter_layers(backbone: Any) -> None:
    """Replaces each adapter layer of `backbone` by its base layer with the merged weights."""
    from peft.tuners.tuners_utils import BaseTunerLayer

    for name, layer in reversed(list(backbone.named_modules())):
        if isinstance(layer, BaseTunerLayer):
            layer.merge()
            backbone.set_submodule(name, layer.get_base_layer())
    del backbone.peft_config
