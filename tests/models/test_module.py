import pytest
import torch
from pytorch_lightning import Trainer

from lexsem.models.config import OptimizationConfig
from lexsem.models.module import TrainingModule


class LinearModule(TrainingModule):
    def training_step(self, batch):
        return self.model(batch).sum()

    def predict_validation_batch(self, batch, batch_index):
        return batch

    def score_validation(self, outputs):
        return {}


@pytest.mark.parametrize("precision", ["32-true", "bf16-mixed"])
def test_gradients_are_clipped_in_either_precision(precision):
    module = LinearModule(torch.nn.Linear(4, 1, bias=False), OptimizationConfig())
    options = {"logger": False, "enable_checkpointing": False, "enable_progress_bar": False, "limit_val_batches": 0}
    trainer = Trainer(accelerator="cpu", precision=precision, max_steps=1, gradient_clip_val=1, **options)
    trainer.fit(module, torch.utils.data.DataLoader(torch.full((1, 4), 8.0)))
    assert module.model.weight.grad.tolist() == [pytest.approx([0.5] * 4)]
