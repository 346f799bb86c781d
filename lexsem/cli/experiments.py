"""The experiments, read without Hydra: composing all of them would take many seconds."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from lexsem.cli.config_sources import read_group_options

type Options = Mapping[str, dict[str, Any]]


class Experiment(NamedTuple):
    """What `lexsem list` and `--help` show about an experiment.

    Attributes:
        command: `evaluate` if it has a study or a `ckpt`, `train` if it has a model, and None if it has neither.
        description: The `description` of its file. That of an experiment that it extends is not inherited.
        data: The name of its option in the group `data`, if it selects one.
    """

    command: str | None
    description: str
    data: str | None


def list_experiments() -> dict[str, Experiment]:
    """Returns the experiments of lexsem, of `LEXSEM_CONF` and of the plugins by name."""
    options, experiments = read_group_options("experiment"), {}
    for name, content in options.items():
        entries = dict(iterate_entries(options, name))
        keys = {key.removeprefix("/") for key, value in entries.items() if value}
        command = "evaluate" if keys & {"study", "ckpt"} else "train" if "model" in keys else None
        experiments[name] = Experiment(command, str(content.get("description") or ""), entries.get("/data"))
    return experiments


def get_descriptions(command: str) -> dict[str, str]:
    """Returns the description of each experiment that `command` can run."""
    experiments = list_experiments().items()
    return {name: experiment.description for name, experiment in experiments if experiment.command in (command, None)}


def iterate_entries(options: Options, name: str) -> Iterator[tuple[str, Any]]:
    """Yields the top-level keys and values of the option `name`, after those of the options that it extends.

    An entry of a defaults list that selects from a group, such as `override /data: wic`, yields `("/data", "wic")`.
    """
    content = options.get(name, {})
    other_options = {key: value for key, value in options.items() if key != name}  # A cycle must not recurse.
    defaults = content.get("defaults")
    for entry in defaults if isinstance(defaults, list) else ():
        if isinstance(entry, dict):
            yield from ((str(group).split()[-1], option) for group, option in entry.items())
        else:
            yield from iterate_entries(other_options, str(entry).removeprefix("/experiment/"))
    yield from ((str(key), value) for key, value in content.items())
