"""The checkpoint format: Lightning's, plus a `lexsem` entry of plain values from which the model is rebuilt."""

import os
import pickle
import zipfile
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any, Self

import torch

from lexsem.checkpoints.digests import TrainingDigests
from lexsem.checkpoints.migrations import FORMAT_VERSION, migrate_checkpoint
from lexsem.checkpoints.stored_config import validate_stored_config
from lexsem.checkpoints.stored_runs import format_resume_hint, require_checkpoint_file
from lexsem.checkpoints.trained_model import TrainedModel
from lexsem.errors import FatalRunError, InputError
from lexsem.registry import get_model_name
from lexsem.runtime.storage import write_atomically

_WEIGHTS_PREFIX = "model."


def build_header(
    model: TrainedModel, config: dict[str, Any], checksums: dict[str, str], digests: TrainingDigests
) -> dict[str, Any]:
    """Returns the `lexsem` entry that a run adds to each checkpoint. `Checkpoint` describes the arguments."""
    header = {
        "format": FORMAT_VERSION,
        "kind": get_model_name(type(model)),
        "model": model.get_config(),
        "config": config,
        "checksums": checksums,
        "digests": {kind: torch.from_numpy(hashes) for kind, hashes in digests.arrays.items()},
    }
    return {"lexsem": header}


def write_model(path: Path, model: torch.nn.Module, entries: dict[str, Any]) -> None:
    """Writes `entries` and the weights, named as Lightning names those of a module's `model` attribute."""
    base_names = model.get_base_weight_names() if isinstance(model, TrainedModel) else set()
    weights = omit_base_weights(model.state_dict(prefix=_WEIGHTS_PREFIX), base_names)
    save_checkpoint(path, entries | {"state_dict": weights})


def omit_base_weights(weights: dict[str, torch.Tensor], base_names: set[str]) -> dict[str, torch.Tensor]:
    """Returns a checkpoint's `weights` without `base_names`, the result of its model's `get_base_weight_names`."""
    return {name: tensor for name, tensor in weights.items() if name.removeprefix(_WEIGHTS_PREFIX) not in base_names}


def save_checkpoint(path: Path, content: dict[str, Any]) -> None:
    """Writes `content` atomically, so that an existing file survives a kill, a power failure or a full disk."""
    try:
        with write_atomically(path) as temporary_path, temporary_path.open("wb") as file:
            torch.save(content, file)
            file.flush()
            os.fsync(file.fileno())
    except (OSError, RuntimeError) as error:
        cause = error if isinstance(error, OSError) else error.__context__ or error
        raise FatalRunError(
            f"{path} could not be written: {cause}. Earlier checkpoints are intact. "
            f"Free some disk space. {format_resume_hint(path.parent)}"
        ) from error


def replace_weights(path: Path, model: torch.nn.Module) -> None:
    """Replaces the weights of the checkpoint at `path` by those of `model`, and keeps its other entries."""
    write_model(path, model, read_checkpoint_content(path, memory_map=False))


def read_checkpoint_content(path: str | Path, memory_map: bool = True) -> dict[str, Any]:
    """Returns all entries of a checkpoint, migrated to the current format, with their tensors on the CPU.

    Args:
        path: The checkpoint file.
        memory_map: Whether tensors are read on first use. Windows cannot replace a file while it is mapped.

    Raises:
        InputError: If the file is corrupted, was not written by lexsem, or has a newer format.
    """
    path = require_checkpoint_file(path)
    status = path.stat()
    try:
        damaged_member = _find_damaged_member(path.resolve(), status.st_ino, status.st_size, status.st_ctime_ns)
        content = None if damaged_member else torch.load(path, map_location="cpu", weights_only=True, mmap=memory_map)
    except (RuntimeError, ValueError, EOFError, pickle.UnpicklingError, zipfile.BadZipFile) as error:
        raise InputError(f"{path} is truncated, or is not a lexsem checkpoint.") from error
    if damaged_member:
        raise InputError(f"{path} is corrupted: the checksum of {damaged_member} differs. Copy the file again.")
    if not isinstance(content, dict) or "lexsem" not in content:
        raise InputError(f"{path} was not written by lexsem.")
    if content["lexsem"]["format"] > FORMAT_VERSION:
        raise InputError(f"{path} has a newer format than this lexsem reads. Upgrade lexsem.")
    return migrate_checkpoint(content)


@dataclass(frozen=True)
class Checkpoint:
    """The entries of a checkpoint that inference and evaluation need, in the current format.

    Attributes:
        kind: The name of the model in `lexsem.registry`.
        model_config: The result of the model's `get_config`.
        config: The resolved config of the training run.
        checksums: The SHA-256 of each file that the training run read.
        weights: The model's `state_dict`, without the weights of any base model.
        stored_digests: The hashed training items, or None if the release that wrote the checkpoint stored none.
    """

    kind: str
    model_config: dict[str, Any]
    config: dict[str, Any]
    checksums: dict[str, str]
    weights: dict[str, torch.Tensor]
    stored_digests: TrainingDigests | None = None

    @classmethod
    def read(cls, path: str | Path) -> Self:
        """Reads the checkpoint at `path`, and raises the errors of `read_checkpoint_content`."""
        content = read_checkpoint_content(path)
        header = content["lexsem"]
        validate_stored_config(header["config"], path)
        weights = {name.removeprefix(_WEIGHTS_PREFIX): tensor for name, tensor in content["state_dict"].items()}
        digests = None
        if "digests" in header:
            digests = TrainingDigests({kind: hashes.numpy() for kind, hashes in header["digests"].items()})
        return cls(header["kind"], header["model"], header["config"], header["checksums"], weights, digests)

    @property
    def digests(self) -> TrainingDigests:
        """`stored_digests`, or those of unknown training data."""
        return self.stored_digests or TrainingDigests.create_unknown()


@lru_cache
def _find_damaged_member(path: Path, *file_state: int) -> str | None:
    """Returns the first zip member whose CRC-32 differs, which `torch.load` does not check.

    `file_state` is part of the cache key, so that a file is read once until it changes.
    """
    with zipfile.ZipFile(path) as archive:
        return archive.testzip()
