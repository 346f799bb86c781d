"""Validates the names, types and bounds of a run's settings against their schemas."""

import difflib
from annotationlib import get_annotations
from collections.abc import Collection
from typing import Any

from lexsem.errors import InputError
from lexsem.models.builder import ModelBuilder
from lexsem.models.config import ModuleConfig
from lexsem.registry import get_metric
from lexsem.runner.instantiation import Config, instantiate_node, locate_target
from lexsem.runner.schemas import RunSettings, Schema, build_schema
from lexsem.runner.setting_types import convert_scalar, create_type_error, iterate_alternatives

# In the order of validation. Importing the target of `datamodule` imports torch, so it comes last.
_GROUPS_WITH_TARGET = ("data", "encoder", "model", "study", "datamodule")
_SECTIONS = (*_GROUPS_WITH_TARGET, "evaluation", "monitor", "cross_validation", "trainer", "callbacks", "logger")
_HYDRA_KEYS = ("_target_", "_partial_", "_args_", "_convert_", "_recursive_")
_WIDTH_BY_HEAD_COUNT = {
    "encoder_attention_heads": "d_model",
    "decoder_attention_heads": "d_model",
    "num_attention_heads": "hidden_size",
}


def validate_settings(config: Config, sections: Collection[str] = _SECTIONS, stored: Config | None = None) -> None:
    """Checks the top-level settings of `config`, and those of its `sections`, whose `_target_`s this imports.

    A value that converts without loss, as 1e4 does to an integer or 1990 to a string, is converted in place.

    Args:
        config: A resolved config.
        sections: The top-level keys of the sections to check.
        stored: A checkpoint's config, which supplies the `_target_` of a section that has none.

    Raises:
        InputError: For an unknown setting, or an invalid value.
    """
    schema = get_annotations(RunSettings)
    for name in sorted(schema.keys() & config.keys() - set(_SECTIONS)):
        config[name] = _convert_value(name, config[name], schema[name])
    for metric_name in config.get("metrics", ()):
        get_metric(metric_name)
    for name in _SECTIONS:
        if name in sections and name in config and (name != "cross_validation" or config[name] is not None):
            _check_section(name, config)
            config[name] = _convert_value(name, config[name], schema.get(name, Any), (stored or {}).get(name))
    if "model" in sections and "_target_" in config.get("model", {}):
        target = locate_target("model", config["model"]["_target_"])
        if isinstance(target, type) and issubclass(target, ModuleConfig | ModelBuilder):
            instantiate_node(config["model"])  # Its `__post_init__` checks the settings that depend on each other.


def _check_section(name: str, config: Config) -> None:
    if not isinstance(section := config[name], dict):
        raise InputError(f"{name} is {section!r}, but it is a group of settings: write {name}.KEY=VALUE.")
    # A checkpoint's config completes a section, except `data`, which the command line replaces entirely.
    is_completed = config.get("ckpt") and name != "data" and ("study" not in config or name == "model")
    if name in _GROUPS_WITH_TARGET and "_target_" not in section and not is_completed:
        raise InputError(f"This run has no {name} for {name}.* to change. Choose one with {name}=NAME.")
    for callback_name, node in section.items() if name == "callbacks" else ():
        key = f"callbacks.{callback_name}"
        if node is not None and not _has_target(node):
            raise InputError(f"There is no callback {callback_name!r}. To add one, give {key}._target_.")
        if node and node.get("dirpath") is not None:
            raise InputError(f"{key}.dirpath has no effect: checkpoints go into the run directory, hydra.run.dir.")


def _convert_value(key: str, value: Any, annotation: Any, stored: Any = None) -> Any:
    alternatives = list(iterate_alternatives(annotation))
    if not isinstance(value, dict | list):
        return convert_scalar(key, value, alternatives)
    stored = stored if isinstance(stored, dict) and not _has_target(value) else {}
    if isinstance(value, dict) and _has_target(stored | value):  # Its type is known only once it is instantiated.
        return _convert_node(key, value, build_schema(key, stored | value) or {}, stored)
    container = next((item for item in alternatives if item.accepts(type(value))), None)
    if not container or (container.has_fixed_length and len(container.arguments) != len(value)):
        raise create_type_error(key, value, alternatives)
    item_types = container.arguments or (Any,)
    if isinstance(value, list):
        item_types = item_types if container.has_fixed_length else item_types[:1] * len(value)
        return [_convert_value(key, item, item_type) for item, item_type in zip(value, item_types, strict=True)]
    schema = None if key.endswith(".columns") else build_schema(key, value, container.metadata)
    return _convert_node(key, value, schema or dict.fromkeys(value, item_types[-1]), stored)


def _convert_node(key: str, node: Config, schema: Schema, stored: Config) -> Config:
    # Plain mappings come last, since the schema of one such as `model.backbone` imports torch.
    for name, value in sorted(node.items(), key=lambda item: isinstance(item[1], dict) and not _has_target(item[1])):
        if name in _HYDRA_KEYS or (name in ("language", "dirpath") and value is None):
            continue  # The run supplies a callback's `dirpath`, and any data may lack a `language`.
        if name not in schema:
            matches = difflib.get_close_matches(str(name), schema, n=1)
            advice = f"Did you mean {key}.{matches[0]}?" if matches else "--cfg job shows the run's settings."
            raise InputError(f"There is no setting {key}.{name}. {advice}")
        if value == "None":
            raise InputError(f"{key}.{name} is 'None'. For no value, write {key}.{name}=null.")
        converted = _convert_value(f"{key}.{name}", value, schema[name], stored.get(name))
        # Only libraries reject an integer in place of a float. Elsewhere it is stored as the user wrote it.
        if not (_has_target(node) and isinstance(value, int) and converted == value):
            node[name] = converted
    for count_name, width_name in () if _has_target(node) else _WIDTH_BY_HEAD_COUNT.items():
        head_count, width = node.get(count_name), node.get(width_name)
        if isinstance(head_count, int) and isinstance(width, int) and head_count and width % head_count:
            raise InputError(f"{key}.{width_name} is {width}: it must be a multiple of {count_name}={head_count}.")
    return node


def _has_target(value: Any) -> bool:
    return isinstance(value, dict) and "_target_" in value
