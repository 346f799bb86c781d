"""The settings of a sentence-transformers model, read from its files without that library."""

from collections.abc import Sequence
from dataclasses import dataclass
from posixpath import join
from typing import Any

import torch
from safetensors.torch import load_file

from lexsem.encoders.transformer.pretrained import PretrainedModel
from lexsem.errors import InputError

# In the order of concatenation, with the flag that selects each mode in the older `config.json` layout.
POOLING_FLAGS = {
    "cls": "pooling_mode_cls_token",
    "max": "pooling_mode_max_tokens",
    "mean": "pooling_mode_mean_tokens",
    "mean_sqrt_len_tokens": "pooling_mode_mean_sqrt_len_tokens",
    "weightedmean": "pooling_mode_weightedmean_tokens",
    "lasttoken": "pooling_mode_lasttoken",
}

_TRANSFORMER_CONFIG_NAMES = ("bert", "roberta", "distilbert", "camembert", "albert", "xlm-roberta", "xlnet")
_MODULES_WITH_WEIGHTS = ("Dense", "LayerNorm")


@dataclass(frozen=True)
class SentenceSettings:
    """A model's sentence-transformers settings, as values that a checkpoint can store. The default is mean pooling.

    Attributes:
        pooling_modes: Keys of `POOLING_FLAGS`. Their vectors are concatenated.
        prompt: The text that is prepended to each input.
        include_prompt: Whether the prompt's tokens, and the special tokens before them, are pooled.
        max_tokens: The model's `max_seq_length`.
        lowercase: The model's `do_lower_case`.
        modules: The config of each module after pooling, with its class name under `type` and its directory under
            `path`.
        max_dimension: The model's `truncate_dim`.
    """

    pooling_modes: Sequence[str] = ("mean",)
    prompt: str = ""
    include_prompt: bool = True
    max_tokens: int | None = None
    lowercase: bool = False
    modules: Sequence[dict[str, Any]] = ()
    max_dimension: int | None = None


def read_sentence_settings(source: PretrainedModel) -> SentenceSettings | None:
    """Returns the settings in the files of `source`, or None if it has no `modules.json` with a Pooling module."""
    entries = source.read_json("modules.json") or []
    try:
        modules = [{"type": entry["type"].rpartition(".")[2], "path": entry["path"]} for entry in entries]
        types = [module["type"] for module in modules if module["type"] != "Dropout"]
        if "Pooling" not in types:
            return None
        if types[:2] != ["Transformer", "Pooling"] or set(types[2:]) - {"Normalize", *_MODULES_WITH_WEIGHTS}:
            raise InputError(
                f"{source.name} has the modules {', '.join(types)}. Supported are Transformer and Pooling, then Dense, "
                "LayerNorm and Normalize. Set encoder.raw_inputs=true to use the mean of the Transformer's tokens."
            )
        pooling, *head_modules = (
            source.read_json(join(module["path"], "config.json")) | module
            for module in modules[1:]
            if module["type"] != "Dropout"
        )
        if source.find_file(pooling_file := join(pooling["path"], "config.json")) is None:
            raise InputError(f"{source.name} lacks {pooling_file}, which its modules.json refers to.")
        model_config = source.read_json("config_sentence_transformers.json")
        transformer_configs = (source.read_json(f"sentence_{name}_config.json") for name in _TRANSFORMER_CONFIG_NAMES)
        transformer_config: dict[str, Any] = next(filter(None, transformer_configs), {})
        prompt_name = model_config.get("default_prompt_name")
        return SentenceSettings(
            _parse_pooling_modes(pooling),
            (model_config["prompts"][prompt_name] or "") if prompt_name else "",
            pooling.get("include_prompt", True),
            transformer_config.get("max_seq_length"),
            transformer_config.get("do_lower_case", False),
            head_modules,
            model_config.get("truncate_dim"),
        )
    except (KeyError, TypeError) as error:
        raise InputError(f"{source.name} has invalid sentence-transformers settings: {error!r}.") from error


def read_module_weights(source: PretrainedModel, settings: SentenceSettings) -> dict[str, torch.Tensor]:
    """Returns the weights of `settings.modules`, each name prefixed with its module's index."""
    weights: dict[str, torch.Tensor] = {}
    for index, module in enumerate(settings.modules):
        if module["type"] not in _MODULES_WITH_WEIGHTS:
            continue
        if path := source.find_file(join(module["path"], "model.safetensors")):
            tensors = load_file(path)
        elif path := source.find_file(join(module["path"], "pytorch_model.bin")):
            tensors = torch.load(path, map_location="cpu", weights_only=True)
        else:
            raise InputError(f"{source.name} has no weights for its module {module['path']}.")
        weights |= {f"{index}.{name}": tensor for name, tensor in tensors.items()}
    return weights


def _parse_pooling_modes(config: dict[str, Any]) -> list[str]:
    modes = config.get("pooling_mode") or [mode for mode, flag in POOLING_FLAGS.items() if config.get(flag)] or "mean"
    modes = [modes] if isinstance(modes, str) else modes
    if unknown_modes := set(modes) - POOLING_FLAGS.keys():
        raise KeyError(unknown_modes.pop())
    return modes
