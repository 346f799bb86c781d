"""Converts checkpoints and run records of earlier formats to the current one, in memory.

A checkpoint refers to code in five places: its `kind`, the `_target_`s and keywords of its run config, the keys of its
model config, the keys of its `state_dict`, and its callback states, which are keyed by class name. Renaming any of
these needs a new `FORMAT_VERSION`, a module here, and fixtures in `tests/stored`.
"""

from collections.abc import Collection
from copy import deepcopy
from typing import Any

from lexsem.checkpoints.migrations import format_2, format_3, format_4

FORMAT_VERSION = 4
"""The version of checkpoints and of `run.json`."""


def migrate_config(config: dict[str, Any], version: int) -> dict[str, Any]:
    """Returns a copy of a run's config in the current format. `version` is the format that it was stored in."""
    config = deepcopy(config)
    if version < 3:
        format_3.migrate_config(config)
    if version < 4:
        format_4.migrate_config(config)
    return config


def restore_defaults(config: dict[str, Any], override_keys: Collection[str], version: int) -> None:
    """Changes the config of a sweep's new job in place, so that it is comparable with jobs of the format `version`.

    Args:
        config: The resolved config, composed with the current defaults.
        override_keys: The dotted keys that the sweep's command sets.
        version: The format of the release that started the sweep.
    """
    if version < 3:
        format_3.restore_defaults(config, override_keys)


def migrate_checkpoint(content: dict[str, Any]) -> dict[str, Any]:
    """Converts all entries of a checkpoint to the current format in place, and returns them."""
    header = content["lexsem"]
    version = header["format"]
    if version < 2:
        format_2.migrate_header(header)
    if version < 3:
        format_3.migrate_header(header)
    if version < 4:
        format_4.migrate_checkpoint(content)
    header |= {"format": FORMAT_VERSION, "config": migrate_config(header["config"], version)}
    return content
