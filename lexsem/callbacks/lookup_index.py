from pathlib import Path

from pytorch_lightning import Callback, LightningModule, Trainer

from lexsem.checkpoints.files import replace_weights
from lexsem.checkpoints.loading import load
from lexsem.models.reverse.dictionary import ReverseDictionary


class LookupIndex(Callback):
    """After training, stores a reverse dictionary's encoded glosses in `best.ckpt`, so that lookups start at once."""

    def __init__(self, dirpath: Path) -> None:
        self.best_path = dirpath / "best.ckpt"

    def on_train_end(self, trainer: Trainer, module: LightningModule) -> None:
        if trainer.is_global_zero and self.best_path.exists():
            model = load(self.best_path, module.device, expected_type=ReverseDictionary)
            model.build_index()
            replace_weights(self.best_path, model)
