"""Rejects a judge that generation also uses, since the model could then optimize the judge's own similarity."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from lexsem.errors import InputError


def require_independent_judge(
    judge: str, model_settings: Mapping[str, Any], judge_key: str = "evaluation.judge"
) -> None:
    """Raises `InputError` if a value at any depth of `model_settings` names `judge`, the value of `judge_key`."""
    for key, value in _iterate_strings("model", model_settings):
        if _is_same_model(judge, value):
            raise InputError(
                f"{key}={value} is also {judge_key}, and a model that generation uses would favor its own "
                f"glosses. Set {key} or {judge_key} to another model, or set {judge_key}=null."
            )


def _iterate_strings(key: str, value: object) -> Iterator[tuple[str, str]]:
    if isinstance(value, str | Path):
        yield key, str(value)
    elif isinstance(value, Mapping | list | tuple):
        for name, child in value.items() if isinstance(value, Mapping) else enumerate(value):
            yield from _iterate_strings(f"{key}.{name}", child)


def _is_same_model(first: str, second: str) -> bool:
    """Returns whether two Hub names or paths are equal, or one is a clone or a cached snapshot of the other."""
    paths = [path for path in map(_find_path, (first, second)) if path]
    hub_names = [name.casefold() for name in (first, second) if not _find_path(name)]
    if not hub_names:
        return paths[0] == paths[1]
    owner, _, repository = hub_names[0].rpartition("/")
    if not paths:
        return repository == hub_names[1].rpartition("/")[2]
    parts = [part.casefold() for part in paths[0].parts]
    # Without an owner, the value may be any setting, such as `model_type: bert`.
    return bool(owner) and (parts[-1] == repository or f"models--{owner}--{repository}" in parts)


def _find_path(name: str) -> Path | None:
    path = Path(name).expanduser() if name.startswith("~/") else Path(name)
    return path.resolve() if name and path.exists() else None
