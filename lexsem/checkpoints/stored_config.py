"""Validates the run config in a checkpoint, from which `evaluate` and `predict` instantiate objects."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from lexsem.errors import InputError


def validate_stored_config(config: dict[str, Any], path: str | Path) -> None:
    """Raises `InputError` if instantiating `config` could contact a model's server.

    The `model` section is exempt, because a model is restored from the checkpoint's header and not from that section.
    """
    for key, value in _iterate_strings("", {name: node for name, node in config.items() if name != "model"}):
        if key.endswith("._target_") and "language_models" in value.split("."):
            raise InputError(f"{path} is rejected: its setting {key} names a language model outside the model section.")


def _iterate_strings(key: str, node: Any) -> Iterator[tuple[str, str]]:
    """Yields the dotted key and the value of each string in `node`, whose own dotted key is `key`."""
    if isinstance(node, str):
        yield key, node
    elif isinstance(node, dict | list | tuple):
        for name, child in node.items() if isinstance(node, dict) else enumerate(node):
            yield from _iterate_strings(f"{key}.{name}" if key else str(name), child)
