from pathlib import Path, PureWindowsPath
from typing import Any

from pytorch_lightning.plugins import TorchCheckpointIO

from lexsem.checkpoints.files import read_checkpoint_content, save_checkpoint


class CheckpointWriter(TorchCheckpointIO):
    """Adds `entries` to each checkpoint and writes it atomically, and migrates the checkpoint that a run resumes from.

    It is a plugin, since Lightning does not call callbacks for a weights-only checkpoint.
    """

    def __init__(self, entries: dict[str, Any]) -> None:
        super().__init__()
        self.entries = entries

    def save_checkpoint(self, checkpoint: dict[str, Any], path: Any, storage_options: Any = None) -> None:
        save_checkpoint(Path(path), checkpoint | self.entries)

    def load_checkpoint(self, path: Any, *arguments: Any, **options: Any) -> dict[str, Any]:
        """Points `ModelCheckpoint`'s state at the directory of `path`, or a moved run would lose its best score."""
        checkpoint, directory = read_checkpoint_content(path, memory_map=False), Path(path).parent.resolve()

        def relocate_path(name: str) -> str:
            return name and str(directory / PureWindowsPath(name).name)  # This class splits at both kinds of slash.

        for state in checkpoint.get("callbacks", {}).values():
            if "best_k_models" in state:
                state |= {key: relocate_path(state[key]) for key in state if key.endswith("_model_path")}
                state["best_k_models"] = {relocate_path(name): score for name, score in state["best_k_models"].items()}
                state["dirpath"] = str(directory)
        return checkpoint
