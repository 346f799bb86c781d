"""`lexsem score`."""

import shlex
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from lexsem.cli.arguments import pop_columns
from lexsem.errors import InputError, validate_choice

if TYPE_CHECKING:
    from lexsem.runner.instantiation import Config

_COMMON_KEYS = ("seed", "language", "evaluation", "logger", "metrics")
_DATA_KEYS = ("data", "datamodule")
_DIRECTORY_KEY = "hydra.run.dir"


def run_command(
    *, predictions: str, system: str | None = None, match: str | None = None, encoding: str = "utf-8", **settings: str
) -> None:
    """usage: lexsem score predictions=TABLE [language=CODE]
           lexsem score predictions=FILE data=NAME
           lexsem score predictions=FILE experiment=NAME

    Scores the definitions of any system with lexsem's metrics, and writes a run directory for lexsem compare.

    Without data or experiment, the table has the columns word, gloss (the gold one) and prediction, and optionally
    example, pos and id. With either, the gold glosses are those of its test split, and the file is a table with the
    column prediction, and optionally id and word, or a text file with one prediction on each line.

      match=order              ignores the file's ids; by default, rows are matched by id if they have one
      columns.prediction=NAME  the header of that column, if it differs
      encoding=cp1252          of a text file; utf-8 by default
      system=NAME seed=N       lexsem compare treats the runs with one NAME as seeds of one system
      evaluation.judge=null    skips the metrics that need a sentence encoder
      hydra.run.dir=DIRECTORY  by default, a new directory in runs/score

    Other data.*, datamodule.*, evaluation.* and logger.* settings are those of lexsem train.
    """
    from lexsem.corpora.predictions import MatchMethod

    columns, directory = pop_columns(settings), settings.pop(_DIRECTORY_KEY, None)
    has_data = not settings.keys().isdisjoint(("data", "experiment"))
    if match:
        validate_choice("match", match, MatchMethod)
    _check_keys([*settings, *["match"] * bool(match)], has_data)
    config, default_directory = _compose_config(settings, has_data)
    path = str(Path(predictions).expanduser().absolute())
    config["system"] = system or predictions
    config["predictions"] = {"path": path, "columns": columns, "encoding": encoding, "match": match}
    from lexsem.runner.job import Job
    from lexsem.runner.scoring import score_predictions_file

    command = shlex.join(["lexsem", "score", *sys.argv[1:]])
    score_predictions_file(Job(config, Path(directory or default_directory).expanduser().absolute(), command))


def _check_keys(keys: list[str], has_data: bool) -> None:
    for key in keys:
        section = key.lstrip("+").partition(".")[0]
        if section not in (*_COMMON_KEYS, *_DATA_KEYS, "experiment", "match"):
            raise InputError(f"lexsem score has no setting {key}. See lexsem score --help.")
        if not has_data and (section in (*_DATA_KEYS, "match") or key == "evaluation.split"):
            raise InputError(f"{key} has no effect without data=NAME or experiment=NAME.")
        if has_data and section == "language":
            raise InputError("With data=NAME or experiment=NAME, set data.language in place of language.")


def _compose_config(settings: Mapping[str, str], has_data: bool) -> tuple[Config, str]:
    """Returns the sections of a training config that scoring reads, and the default run directory."""
    defaults = {"name": "score"}
    if "experiment" not in settings:
        defaults |= {"model": "definitions"}
        if has_data and "datamodule" not in settings:
            defaults |= {"datamodule": "benchmark", "datamodule.official_splits": "true"}
    overrides = [f"{'+' * (key == 'language')}{key}={value}" for key, value in {**defaults, **settings}.items()]
    from lexsem.cli.partial_config import compose_sections

    return compose_sections("train", overrides, ("name", *_COMMON_KEYS, *_DATA_KEYS))
