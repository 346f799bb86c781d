import json

import pytest
import torch


@pytest.mark.parametrize("limit", ["trainer.max_steps=3", "trainer.max_epochs=1", "trainer.max_time={milliseconds:1}"])
def test_last_step_is_validated_before_the_scheduled_epoch(lexsem, kinds, tmp_path, limit):
    lexsem("train", *kinds["probes"], "trainer.check_val_every_n_epoch=5", limit, f"hydra.run.dir={tmp_path}")
    last_step = torch.load(tmp_path / "checkpoints/last.ckpt", weights_only=True)["global_step"]
    curve = json.loads((tmp_path / "run.json").read_bytes())["progress"]["curve"]
    assert [step for step, _ in curve] == [last_step]
