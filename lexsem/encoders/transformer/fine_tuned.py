"""The Transformer in a lexsem checkpoint, which stores its weights and the text of its config and tokenizer files."""

import tempfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Self

import torch

from lexsem.checkpoints.files import Checkpoint
from lexsem.encoders.loading_errors import report_loading_errors
from lexsem.encoders.transformer.input_format import InputFormat
from lexsem.encoders.transformer.pretrained import FLOAT32_LOADING_OPTIONS, PretrainedModel
from lexsem.errors import InputError
from lexsem.runtime.storage import get_cached_sha256

_FILE_NAMES = ("config.json", "tokenizer.json", "tokenizer_config.json")
_WEIGHTS_PREFIX = "backbone."


def open_model(name: str | Path) -> PretrainedModel:
    """Returns the model for a Hub name, a directory or a `.ckpt` file."""
    path = Path(name).expanduser()
    return FineTunedModel.read(path) if path.suffix == ".ckpt" else PretrainedModel(name)


def serialize_model_files(config: Any, tokenizer: Any) -> dict[str, str]:
    """Returns the text of the files that `save_pretrained` writes for `config` and `tokenizer`, by file name."""
    with tempfile.TemporaryDirectory() as directory:
        config.save_pretrained(directory)
        tokenizer.save_pretrained(directory)
        return {name: Path(directory, name).read_text(encoding="utf-8") for name in _FILE_NAMES}


class FineTunedModel(PretrainedModel):
    """A Transformer from the contents of a checkpoint.

    Args:
        files: The result of `serialize_model_files`.
        weights: The `state_dict` of a model whose `backbone` attribute is the Transformer.
    """

    has_masked_lm = False

    def __init__(self, files: Mapping[str, str], weights: Mapping[str, torch.Tensor]) -> None:
        self._directory = tempfile.TemporaryDirectory()
        for name in _FILE_NAMES:
            Path(self._directory.name, name).write_text(files[name], encoding="utf-8")
        super().__init__(self._directory.name)
        self.input_format = InputFormat.read_from_config(self.config) or InputFormat(raw=True)
        self.weights = {
            key.removeprefix(_WEIGHTS_PREFIX): value
            for key, value in weights.items()
            if key.startswith(_WEIGHTS_PREFIX)
        }

    @classmethod
    def read(cls, path: Path) -> Self:
        """Returns the Transformer of the checkpoint at `path`, and raises an `InputError` if it has none."""
        checkpoint = Checkpoint.read(path)
        if "files" not in checkpoint.model_config:
            raise InputError(
                f"{path} is a {checkpoint.kind} checkpoint, which has no Transformer to use as an encoder."
            )
        model = cls(checkpoint.model_config["files"], checkpoint.weights)
        model.identity = get_cached_sha256(path)
        return model

    def load_body(self) -> Any:
        model_class: Any = self.body_class._model_mapping[type(self.config)]
        with report_loading_errors(self.name):
            model = model_class.from_pretrained(
                None, config=self.config, state_dict=self.weights, **FLOAT32_LOADING_OPTIONS
            )
        return model.eval().requires_grad_(False)

    def load_masked_lm(self) -> Any:
        raise InputError("A fine-tuned checkpoint has no masked language model head. Use its base model.")
