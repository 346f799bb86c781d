"""Builds the objects that config nodes describe, from the packages that a config may name."""

import inspect
import re
from annotationlib import Format
from collections.abc import Callable
from functools import partial
from typing import Any, is_protocol

import hydra.utils
from hydra.errors import InstantiationException

from lexsem.errors import InputError
from lexsem.plugins import import_plugins

type Config = dict[str, Any]

# With the plugins, all that a config may instantiate. This makes the config in an untrusted checkpoint safe to use.
_ALLOWED_PACKAGES = (
    "lexsem.callbacks",
    "lexsem.corpora",
    "lexsem.datamodules",
    "lexsem.encoders",
    "lexsem.evaluation",
    "lexsem.models",
    "lexsem.pairing",
    "lexsem.splits",
    "lexsem.studies",
    "pytorch_lightning.callbacks",
)


def create_factory(node: Config) -> partial[Any]:
    """Returns the `_target_` of `node`, with the node's other keys bound as keyword arguments.

    Raises:
        InputError: If a `_target_` in `node` is outside lexsem and the plugins. Its module is not imported.
    """
    patterns = [f"{package}.*" for package in (*_ALLOWED_PACKAGES, *(plugin.__name__ for plugin in import_plugins()))]
    try:
        return hydra.utils.instantiate(
            _escape_interpolations(node), _partial_=True, _convert_="all", _execution_whitelist_=patterns
        )
    except InstantiationException as error:
        if match := re.search(r"Target ('.*) is not in the Hydra execution whitelist", str(error)):
            raise InputError(
                f"The _target_ {match[1]} is not a component of lexsem or of a plugin. "
                "If you trust its package, add that to LEXSEM_PLUGINS."
            ) from None
        raise


def _escape_interpolations(value: Any) -> Any:
    """`value` is resolved already. Resolving it again would let a stored config read `${oc.env:NAME}`."""
    if isinstance(value, dict):
        return {key: _escape_interpolations(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_escape_interpolations(item) for item in value]
    return re.sub(r"(\\*)\$\{", r"\1\1\\${", value) if isinstance(value, str) else value


def locate_target(key: str, target: Any) -> Callable[..., Any]:
    """Imports and returns `target`, which is the `_target_` of the node with the dotted key `key`."""
    try:
        return create_factory({"_target_": target}).func
    except InstantiationException as error:
        cause = error.__cause__ and error.__cause__.__cause__
        if cause and not (isinstance(cause, ModuleNotFoundError) and str(target).startswith(str(cause.name))):
            raise  # The module exists, and failed on import.
        raise InputError(f"{key}._target_ is {target!r}, which is not a function or class.") from None


def instantiate_node(node: Config, *arguments: Any, **keywords: Any) -> Any:
    """Returns the object that `node` describes. `arguments` and `keywords` reach it unchanged, not as config."""
    factory = create_factory(node)
    try:
        return factory(*arguments, **keywords)
    except (TypeError, AttributeError) as error:
        _check_argument_types(factory.func, arguments)
        # Validation cannot tell which parameters the caller supplies, or where a plugin's function passes **kwargs.
        match = re.search(r"(?:unexpected keyword|multiple values for(?: keyword)?) argument '(\w+)'", str(error))
        if match and match[1] in node:
            advice = "Remove that setting, or an encoder or ckpt that this experiment does not take"
            raise InputError(f"{node['_target_']} cannot take {match[1]} from the config. {advice}.") from None
        if re.match(rf"{re.escape(factory.func.__qualname__)}(\.__init__)?\(\) missing", str(error)):
            raise InputError(f"The config lacks a setting: {error}.") from None
        raise


def _check_argument_types(function: Callable[..., Any], arguments: tuple[Any, ...]) -> None:
    """Raises `InputError` if a call failed because incompatible config groups were combined."""
    parameters = inspect.signature(function, annotation_format=Format.FORWARDREF).parameters.values()
    for parameter, argument in zip(parameters, arguments, strict=False):
        expected = parameter.annotation
        is_lexsem_class = inspect.isclass(expected) and expected.__module__.startswith("lexsem.")
        if is_lexsem_class and not is_protocol(expected) and not isinstance(argument, expected):
            raise InputError(
                f"{function.__qualname__} takes {expected.__name__} as `{parameter.name}`, but this config gives it "
                f"{type(argument).__name__}. Choose an experiment whose datamodule, encoder and model or study fit."
            ) from None
