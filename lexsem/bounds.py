"""Annotations that the config validator enforces: numeric types with bounds, and `SettingsOf`."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Annotated, Any

from annotated_types import Ge, Gt, Interval

type PositiveInt = Annotated[int, Ge(1)]
type NonNegativeInt = Annotated[int, Ge(0)]
type PositiveFloat = Annotated[float, Gt(0)]
type NonNegativeFloat = Annotated[float, Ge(0)]
type Probability = Annotated[float, Interval(ge=0, le=1)]
type Seed = Annotated[int, Interval(ge=0, lt=2**32)]


@dataclass(frozen=True)
class SettingsOf:
    """`Annotated` metadata for a dict or for `**kwargs` whose entries are the arguments of another callable.

    Attributes:
        path: That callable, as in `"transformers:ElectraConfig"`, or a function that selects it from the settings.
            It is imported only when the settings are validated.
    """

    path: str | Callable[[Mapping[str, Any]], str]
