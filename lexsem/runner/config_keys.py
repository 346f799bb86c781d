"""Checks that a run reads every key that the user overrides, and that the config has every key that it requires."""

import json
import re
from collections.abc import Iterable

from lexsem.errors import InputError
from lexsem.runner.instantiation import Config

# `seed` is accepted even where nothing is random, so that a script can pass it to every command.
_COMMON_KEYS = {
    "seed",
    "data",
    "datamodule",
    "metrics",
    "logger",
    "pairing",
    "hydra",
    "experiment",
    "launcher",
    "sweep",
}
_TRAINING_KEYS = {"name", "model", "evaluation", "monitor", "lightning", "cross_validation", "preset", "debug"}
_LIGHTNING_KEYS = {"trainer", "callbacks"}
_STUDY_KEYS = {"name", "study", "encoder", "ckpt", "studies_checkpoint"}
_DEVICE_KEYS = ("trainer.accelerator", "trainer.devices")
# `encoder` has a more specific error for a checkpoint.
_CHECKPOINT_KEYS = {"ckpt", "model", "evaluation", "encoder", *_DEVICE_KEYS, "trainer.num_nodes"}
_REQUIRED_FOR_TRAINING = (
    *("name", "seed", "data._target_", "datamodule._target_", "model._target_", "evaluation._target_"),
    *("evaluation.split", "monitor.metric", "monitor.mode", "logger", "callbacks", *_DEVICE_KEYS, "trainer.precision"),
)
_REQUIRED_FOR_STUDY = ("name", "ckpt", "logger", "data._target_", "study._target_")


def check_required_keys(command: str, config: Config) -> None:
    """Raises `InputError` if `config` lacks a key that `command` reads, as after `~KEY` or in a user's experiment."""
    required_keys: tuple[str, ...] = ("ckpt", *(_DEVICE_KEYS if "trainer" in config else ()))
    if command == "train" or "study" in config:
        required_keys = _REQUIRED_FOR_TRAINING if command == "train" else _REQUIRED_FOR_STUDY
    for key in required_keys:
        section, _, name = key.partition(".")
        if section not in config or (name and isinstance(config[section], dict) and name not in config[section]):
            raise InputError(f"The config has no {key if section in config else section}, which {command} requires.")


def check_keys_are_read(command: str, keys: Iterable[str], config: Config) -> None:
    """Raises `InputError` for a key that is neither read by `command` nor interpolated in `config`.

    Args:
        command: `train` or `evaluate`.
        keys: The dotted keys of the command line's overrides.
        config: The composed config with its `hydra` node, interpolations unresolved.
    """
    if command == "train":
        read_keys = _TRAINING_KEYS | (_LIGHTNING_KEYS if config.get("lightning", True) else set())
    elif "study" in config:
        read_keys = _STUDY_KEYS | ({"model"} if config.get("ckpt") else set())
    elif config.get("ckpt"):
        read_keys = _CHECKPOINT_KEYS
    else:
        return  # `evaluate` reports that it has nothing to run.
    read_keys = read_keys | _COMMON_KEYS
    interpolated_keys = set(re.findall(r"\$\{(?:oc\.select:)?\s*(\w[\w.]*)", json.dumps(config, default=str)))
    for key in keys:
        prefixes = {re.split(r"[/@\[]", key)[0].rsplit(".", count)[0] for count in range(key.count(".") + 1)}
        is_parent = any(other.startswith(f"{key}.") for other in read_keys | interpolated_keys)
        if not is_parent and prefixes.isdisjoint(read_keys | interpolated_keys):
            raise InputError(f"{key} has no effect: nothing in this run reads it. --cfg job shows the run's settings.")
