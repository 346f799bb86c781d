"""Checks a setting's value against its annotation.

An OmegaConf structured config converts each scalar. This module adds what OmegaConf lacks: `Annotated` bounds, abstract
containers such as `Sequence`, conversion inside unions, and 1e4 as an integer.
"""

import math
import operator
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import make_dataclass
from functools import cache
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple, TypeAliasType, Union, get_args, get_origin, is_typeddict

from omegaconf import DictConfig, OmegaConf, ValidationError

from lexsem.errors import InputError

_SCALAR_NAMES = {bool: "true or false", int: "an integer", float: "a number", str: "a string", Path: "a path"}
# By the attribute of an `annotated_types` constraint.
_BOUNDS = {
    "ge": (operator.ge, "at least"),
    "gt": (operator.gt, "above"),
    "le": (operator.le, "at most"),
    "lt": (operator.lt, "below"),
}


class Alternative(NamedTuple):
    """A member of a union: its class or `Literal`, its type arguments, and its `Annotated` metadata."""

    origin: Any
    arguments: tuple[Any, ...]
    metadata: tuple[Any, ...]

    def accepts(self, container_type: type) -> bool:
        """Returns whether a `list` or a `dict` can stand for this type."""
        if self.origin is Any or (container_type is list and self.origin in (tuple, set, frozenset)):
            return True
        origin = dict if is_typeddict(self.origin) else self.origin
        return origin.__module__ in ("builtins", "collections.abc") and issubclass(container_type, origin)

    def list_bounds(self) -> list[tuple[str, float]]:
        limits = ((name, getattr(item, name, None)) for item in self.metadata for name in _BOUNDS)
        return [(name, limit) for name, limit in limits if limit is not None]

    def describe_values(self) -> str:
        if self.origin is Literal:
            return " or ".join(map(str, self.arguments))
        if self.origin in _SCALAR_NAMES or self.origin is type(None):
            return _SCALAR_NAMES.get(self.origin, "null")
        if self.accepts(list):
            return f"a list of {len(self.arguments)} items" if self.has_fixed_length else "a list"
        return "a mapping" if self.accepts(dict) else f"a {self.origin.__name__}, given by a _target_"

    @property
    def has_fixed_length(self) -> bool:
        return self.origin is tuple and bool(self.arguments) and ... not in self.arguments


def iterate_alternatives(annotation: Any, metadata: tuple[Any, ...] = ()) -> Iterator[Alternative]:
    """Yields the members of a union, with aliases expanded. A type that cannot be resolved at run time is `Any`."""
    origin, arguments = get_origin(annotation) or annotation, get_args(annotation)
    if isinstance(origin, TypeAliasType):
        try:
            yield from iterate_alternatives(origin.__value__, metadata)
        except NameError:
            yield Alternative(Any, (), metadata)
    elif origin is Annotated:
        yield from iterate_alternatives(arguments[0], metadata + arguments[1:])
    elif origin is Union:
        for member in arguments:
            yield from iterate_alternatives(member, metadata)
    else:
        origin = type(None) if origin is None else origin
        is_resolved = origin is Literal or (isinstance(origin, type) and origin is not object)
        yield Alternative(origin if is_resolved else Any, arguments, metadata)


def convert_scalar(key: str, value: Any, alternatives: Sequence[Alternative]) -> Any:
    """Returns `value` as one of `alternatives`: unchanged if possible, or else converted without loss.

    Raises:
        InputError: If `value` fits none, or is out of bounds. The message names `key`, `value` and the valid values.
    """
    candidates, violated_bounds = [], []
    for alternative in alternatives:
        with suppress(ValidationError):
            converted, bounds = _convert_to(alternative, value), alternative.list_bounds()
            if not isinstance(converted, int | float) or all(
                _BOUNDS[name][0](converted, limit) for name, limit in bounds
            ):
                candidates.append(converted)
            else:
                violated_bounds = bounds
    # A number that is out of bounds must not pass as a string.
    candidates = [item for item in candidates if not (violated_bounds and isinstance(item, str))]
    if candidates:
        return min(candidates, key=lambda item: type(item) is not type(value))
    if violated_bounds:
        expected = " and ".join(f"{_BOUNDS[name][1]} {limit}" for name, limit in violated_bounds)
        choices = [item.describe_values() for item in alternatives if item.origin is Literal]
        raise InputError(f"{key} is {value}: it must be {', or '.join([expected, *choices])}.")
    raise create_type_error(key, value, alternatives)


def create_type_error(key: str, value: Any, alternatives: Sequence[Alternative]) -> InputError:
    """Returns the error for a `value` that has none of the types in `alternatives`."""
    if all(item.origin in (Literal, type(None)) for item in alternatives):
        choices = (str(choice) for item in alternatives for choice in item.arguments or ["null"])
        return InputError(f"The {key} {value!r} is not one of: {', '.join(dict.fromkeys(choices))}.")
    expected = " or ".join(dict.fromkeys(item.describe_values() for item in alternatives))
    return InputError(f"{key} is {'null' if value is None else repr(value)}: it must be {expected}.")


def _convert_to(alternative: Alternative, value: Any) -> Any:
    origin = alternative.origin
    if isinstance(value, float) and math.isnan(value):
        raise ValidationError("NaN")
    if origin is Any or (value is None and origin is type(None)):
        return value
    if origin is Literal:  # The command line has no way to tell 32 from "32".
        return _merge_value(
            Literal[alternative.arguments], str(value) if str(value) in alternative.arguments else value
        )
    # OmegaConf would take "no" or 2 as a boolean, and true as a string.
    if origin not in _SCALAR_NAMES or isinstance(value, bool) != (origin is bool):
        if origin is bool and str(value).lower() in ("true", "false"):  # as from ${oc.env:NAME}
            return _merge_value(bool, value)
        raise ValidationError("Wrong type")
    is_whole_float = origin is int and isinstance(value, float) and value.is_integer()
    return _merge_value(str if origin is Path else origin, int(value) if is_whole_float else value)


def _merge_value(annotation: Any, value: Any) -> Any:
    settings: Any = OmegaConf.to_container(OmegaConf.merge(_make_schema(annotation), {"value": value}))
    return settings["value"]


@cache
def _make_schema(annotation: Any) -> DictConfig:
    return OmegaConf.structured(make_dataclass("Setting", [("value", annotation)]))
