"""Parses the overrides of `train` and `evaluate`, and rejects those that Hydra would ignore or report unclearly."""

import re
import shlex
from collections.abc import Sequence

from hydra.core.override_parser.overrides_parser import OverridesParser
from hydra.core.override_parser.types import ChoiceSweep, IntervalSweep, Override, Quote, QuotedString, RangeSweep
from hydra.errors import HydraException

from lexsem.cli.experiments import list_experiments
from lexsem.errors import InputError

MULTIRUN_ARGUMENTS = frozenset({"-m", "--multirun", "hydra.mode=MULTIRUN"})


def check_overrides(command: str, arguments: Sequence[str]) -> None:
    """Raises `InputError` for invalid syntax, an experiment that `command` does not run, or a sweep without `-m`."""
    overrides = [_parse_override(text) for text in arguments if not text.startswith("-")]
    values = {override.key_or_group: _list_values(override) for override in overrides if not override.is_delete()}
    if MULTIRUN_ARGUMENTS.isdisjoint(arguments) and (values.get("sweep") or values.get("launcher")):
        raise InputError("sweep=NAME and launcher=NAME need -m, as in: lexsem train -m experiment=NAME sweep=NAME.")
    if "experiment" in values or command == "train":
        _check_experiments(command, values.get("experiment"))


def sample_sweep_jobs(arguments: Sequence[str]) -> list[list[str]]:
    """Returns the overrides of as few jobs as cover every listed value, or of none if a value is a `glob`.

    A `range` or an `interval` contributes its start.
    """
    columns = []
    for text in (text for text in arguments if not text.startswith("-")):
        override = _parse_override(text)
        key, value = text.partition("=")[0], override.value()
        if isinstance(value, ChoiceSweep):
            columns.append([f"{key}={choice}" for choice in override.sweep_string_iterator()])
        elif isinstance(value, RangeSweep | IntervalSweep):
            columns.append([f"{key}={value.start}"])
        else:
            columns.append([] if override.is_sweep_override() else [text])
    job_count = max(map(len, columns), default=0) if all(columns) else 0
    return [[column[min(index, len(column) - 1)] for column in columns] for index in range(job_count)]


def get_override_key(argument: str) -> str:
    """Returns the dotted key of `KEY=VALUE`, `+KEY=VALUE` or `++KEY=VALUE`."""
    return argument.partition("=")[0].lstrip("+")


def reject_ignored_overrides(arguments: Sequence[str]) -> None:
    """Raises `InputError` for an override that Hydra would ignore: a repeated key, or a key of the other run mode.

    `~KEY` and `KEY=extend_list(...)` change an earlier value, and are not repetitions.
    """
    is_sweep = not MULTIRUN_ARGUMENTS.isdisjoint(arguments)
    settings = [text for text in arguments if "=" in text and text[0] not in "-~" and "=extend_list(" not in text]
    first_by_key: dict[str, str] = {}
    for text in settings:
        if (key := get_override_key(text)) in first_by_key:
            raise InputError(f"{key} is given twice: {first_by_key[key]} and {text}. Remove one of them.")
        if is_sweep and key == "hydra.run.dir":
            raise InputError("hydra.run.dir has no effect with -m. Set hydra.sweep.dir.")
        if not is_sweep and re.match(r"hydra[./](sweep|launcher)", key):
            raise InputError(f"{key} has no effect without -m. The directory of a single run is hydra.run.dir.")
        if re.match(r"\+hydra\.\w+=", text):
            raise InputError(f"Hydra has no setting {key} to add.")
        first_by_key[key] = text


def _parse_override(argument: str) -> Override:
    key, separator, value = argument.partition("=")
    if re.search("[\\udc80-\\udcff]", argument):
        raise InputError(f"{argument!r} is not valid UTF-8. Rename the file, or change the terminal's encoding.")
    if not separator and not key.startswith("~"):
        raise InputError(f"{argument!r} is not KEY=VALUE. If it is part of a value with a space, quote that argument.")
    try:
        return OverridesParser.create().parse_override(argument)
    except HydraException as error:
        quoted = shlex.quote(f"{key}={QuotedString(value, Quote.double).with_quotes()}")
        raise InputError(
            f"{argument!r} is not a valid override: {str(error).strip() or 'syntax error'}. "
            f"To pass the value as plain text, write {quoted}."
        ) from None


def _list_values(override: Override) -> list[str]:
    """Returns the value of `override`, or the values that it lists for a sweep, except null."""
    value = override.value()
    values = value.list if isinstance(value, ChoiceSweep) else [] if override.is_sweep_override() else [value]
    return [item.text if isinstance(item, QuotedString) else str(item) for item in values if item is not None]


def _check_experiments(command: str, requested_names: Sequence[str] | None) -> None:
    experiments = list_experiments()
    valid_names = [name for name, experiment in experiments.items() if experiment.command in (command, None)]
    if requested_names is None:
        raise InputError(f"add experiment=NAME. The choices are {', '.join(valid_names)}.")
    for name in requested_names:
        if name not in experiments:
            raise InputError(f"there is no experiment {name!r}. The choices are {', '.join(valid_names)}.")
        if name not in valid_names:
            raise InputError(f"{name} is run by {experiments[name].command}, not by {command}.")
