"""The schema of a config node: the names and annotations of the settings that it accepts.

A schema comes from the signature of the node's `_target_`, which may be a dataclass. This module declares only
what has no such signature: the top level of a config, and the bounds that libraries do not annotate.
"""

import inspect
from annotationlib import Format, ForwardRef
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pkgutil import resolve_name
from typing import Annotated, Any, Literal, Never

from annotated_types import Ge

from lexsem.bounds import NonNegativeFloat, NonNegativeInt, PositiveFloat, PositiveInt, Probability, Seed, SettingsOf
from lexsem.errors import InputError, report_missing_dependency
from lexsem.runner.instantiation import Config, locate_target

type Schema = dict[str, Any]


@dataclass
class RunSettings:
    """The top-level settings that have no `_target_`. An experiment may add others for its interpolations."""

    name: str
    seed: Seed
    ckpt: str | None
    metrics: list[str]
    lightning: bool
    jobs: PositiveInt
    trials_at_once: PositiveInt
    monitor: Annotated[Config, SettingsOf(f"{__name__}:MonitorSettings")]
    trainer: Annotated[Config, SettingsOf("pytorch_lightning:Trainer")]
    logger: Annotated[Config, SettingsOf("wandb:init")]


@dataclass
class MonitorSettings:
    """The validation metric that selects the best checkpoint."""

    metric: str
    mode: Literal["min", "max"]


# Libraries annotate no bounds, so these replace their annotations. `Never` marks an argument that lexsem supplies.
_LIBRARY_SCHEMAS: dict[str, Schema] = {
    "pytorch_lightning": {
        **dict.fromkeys(("callbacks", "default_root_dir", "logger", "plugins", "use_distributed_sampler"), Never),
        **dict.fromkeys(("accumulate_grad_batches", "num_nodes"), PositiveInt),
        **dict.fromkeys(("patience", "refresh_rate"), NonNegativeInt),
        "log_every_n_steps": NonNegativeInt | None,
        "check_val_every_n_epoch": PositiveInt | None,
        "devices": PositiveInt | Literal[-1, "auto"],
        "gradient_clip_val": NonNegativeInt | NonNegativeFloat | None,
        "max_epochs": Annotated[int, Ge(-1)] | None,
        "max_steps": Annotated[int, Ge(-1)],
        "val_check_interval": PositiveInt | PositiveFloat | str | dict[str, int] | None,
    },
    "transformers": {
        **dict.fromkeys(("d_model", "embedding_size", "hidden_size", "max_position_embeddings"), PositiveInt),
        **dict.fromkeys(("encoder_ffn_dim", "decoder_ffn_dim", "intermediate_size"), PositiveInt),
        **dict.fromkeys(("encoder_attention_heads", "decoder_attention_heads", "num_attention_heads"), PositiveInt),
        **dict.fromkeys(("decoder_layers", "num_hidden_layers"), PositiveInt),
        **dict.fromkeys(("dropout", "attention_dropout", "encoder_layerdrop", "decoder_layerdrop"), Probability),
        **dict.fromkeys(("hidden_dropout_prob", "attention_probs_dropout_prob"), Probability),
        **dict.fromkeys(("init_std", "initializer_range"), PositiveFloat),
        "encoder_layers": NonNegativeInt,
    },
    "wandb": dict.fromkeys(("config", "dir", "reinit", "settings"), Never),
}


def build_schema(key: str, node: Config, metadata: Iterable[Any] = ()) -> Schema | None:
    """Returns the schema of `node`, whose dotted key is `key`, or None if it accepts any setting.

    The schema is that of its `_target_`, or else of a `SettingsOf` in the `metadata` of its annotation, or else of the
    `transformers` config class that its `model_type` names.
    """
    if "_target_" in node:
        return _build_callable_schema(key, node, locate_target(key, node["_target_"]))
    if settings_of := next((item for item in metadata if isinstance(item, SettingsOf)), None):
        with report_missing_dependency():
            target = resolve_name(settings_of.path if isinstance(settings_of.path, str) else settings_of.path(node))
        return _build_callable_schema(key, node, target)
    if "model_type" in node:
        from transformers import CONFIG_MAPPING

        if not isinstance(model_type := node["model_type"], str) or model_type not in CONFIG_MAPPING:
            raise InputError(f"{key}.model_type is {model_type!r}, which is not a model type of transformers.")
        return _build_callable_schema(key, node, CONFIG_MAPPING[model_type])
    return None


def _build_callable_schema(key: str, node: Config, target: Any) -> Schema:
    schema, library = {}, target.__module__.partition(".")[0]
    parameters = inspect.signature(target, annotation_format=Format.FORWARDREF).parameters.values()
    for parameter in parameters:
        if parameter.kind in (parameter.POSITIONAL_OR_KEYWORD, parameter.KEYWORD_ONLY):
            schema[parameter.name] = _get_annotation(target, parameter)
    keywords = next((parameter for parameter in parameters if parameter.kind is parameter.VAR_KEYWORD), None)
    if library == "transformers":  # Its config classes store any keyword, so their attributes are the reference.
        schema = dict.fromkeys(["attn_implementation", *target().to_dict(), *target.attribute_map], Any) | schema
    elif keywords and {name for name in node if not name.startswith("_")} - schema.keys():
        # The receiver of **kwargs is imported only if a setting needs it, since that may take seconds.
        schema = (_build_receiver_schema(key, node, keywords) or dict.fromkeys(node, Any)) | schema
    overrides = _LIBRARY_SCHEMAS.get(library, {})
    return {name: overrides.get(name, hint) for name, hint in schema.items() if overrides.get(name) is not Never}


def _build_receiver_schema(key: str, node: Config, keywords: inspect.Parameter) -> Schema | None:
    if isinstance(node.get("reader"), dict):  # `Corpus` passes its **options to its reader.
        return build_schema(f"{key}.reader", node["reader"])
    settings = {name: value for name, value in node.items() if name != "_target_"}
    return build_schema(key, settings, getattr(keywords.annotation, "__metadata__", ()))


def _get_annotation(function: Callable[..., Any], parameter: inspect.Parameter) -> Any:
    """A parameter without an annotation takes the type of its default, if that is a number or a boolean."""
    if parameter.annotation is parameter.empty:
        return {bool: bool, int: int | float, float: int | float}.get(type(parameter.default), Any)
    if isinstance(parameter.annotation, str):
        return ForwardRef(parameter.annotation, module=function.__module__).evaluate(format=Format.FORWARDREF)
    return parameter.annotation
