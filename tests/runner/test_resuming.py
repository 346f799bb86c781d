import json
import os
import resource
import signal
import time

import pytest
import torch

from lexsem.callbacks.finite_loss import FiniteLoss
from lexsem.checkpoints.files import Checkpoint
from lexsem.errors import InputError
from lexsem.runner.job import Job
from lexsem.runner.training import train_model
from tests.commands import start_command


def assert_same_run(directory, expected_directory):
    for name in ("last", "best"):
        first, second = (
            Checkpoint.read(path / f"checkpoints/{name}.ckpt").weights for path in (directory, expected_directory)
        )
        torch.testing.assert_close(first, second, atol=1e-6, rtol=0)
    first, second = (
        json.loads((path / "run.json").read_text())["progress"].get("curve") for path in (directory, expected_directory)
    )
    assert first == second
    assert (directory / "metrics.json").read_text() == (expected_directory / "metrics.json").read_text()


def read_checkpoint(directory, name="last"):
    return torch.load(directory / f"checkpoints/{name}.ckpt", weights_only=True)


@pytest.fixture
def before_backward(monkeypatch):
    """Returns a function that installs a function of the trainer, to be called in each training step."""
    original = FiniteLoss.on_before_backward

    def install(action):
        monkeypatch.setattr(
            FiniteLoss, "on_before_backward", lambda *arguments: (action(arguments[1]), original(*arguments))
        )

    return install


def resume_until_finished(lexsem, first_command, directory):
    command, interruption_count = [*first_command, f"hydra.run.dir={directory}"], 0
    while True:
        try:
            lexsem("train", *command)
            return interruption_count
        except SystemExit as stop:
            assert str(stop).endswith(f"resume={directory}")
            command, interruption_count = [f"resume={directory}"], interruption_count + 1


@pytest.mark.parametrize(
    "kind", ["definitions", "pretrained", "language_model", "pairs", "reverse", "probes", "context2vec", "electra"]
)
def test_twice_interrupted_run_equals_uninterrupted_run(lexsem, kinds, tiny_run, before_backward, tmp_path, kind):
    uninterrupted, signals = tiny_run(kind), {5: signal.SIGTERM, 16: signal.SIGINT}
    before_backward(
        lambda trainer: trainer.global_step in signals and os.kill(os.getpid(), signals[trainer.global_step])
    )
    assert resume_until_finished(lexsem, [*kinds[kind], "trainer.max_steps=30"], tmp_path) == 2
    assert_same_run(tmp_path, uninterrupted)


def test_resuming_at_every_step_keeps_best_score_and_early_stopping(lexsem, kinds, tiny_run, before_backward, tmp_path):
    """This crosses the ends of epochs and validations in mid-epoch, with gradients accumulated over two batches."""
    overrides = ["model.optimization.lr=0.3", "datamodule.limit=40", "trainer.accumulate_grad_batches=2"]
    overrides += ["trainer.val_check_interval=0.5", "callbacks.early_stopping.patience=4"]
    uninterrupted = tiny_run("definitions", *overrides)
    assert read_checkpoint(uninterrupted, "best")["global_step"] < read_checkpoint(uninterrupted)["global_step"] < 30
    before_backward(lambda _: os.kill(os.getpid(), signal.SIGTERM))
    interruption_count = resume_until_finished(
        lexsem, [*kinds["definitions"], "trainer.max_steps=30", *overrides], tmp_path
    )
    assert (
        interruption_count >= read_checkpoint(uninterrupted)["global_step"] - 1,
        read_checkpoint(uninterrupted)["epoch"] > 0,
    ) == (True, True)
    assert_same_run(tmp_path, uninterrupted)


def test_run_killed_in_mid_epoch_resumes(lexsem, kinds, tiny_run, tmp_path):
    overrides = ["trainer.max_steps=120", "callbacks.last.every_minutes=0.002", "logger.mode=offline"]
    process = start_command("train", *kinds["definitions"], *overrides, f"hydra.run.dir={tmp_path}")
    while process.is_alive() and not (
        (tmp_path / "checkpoints/last.ckpt").exists()
        and read_checkpoint(tmp_path)["loops"]["fit_loop"]["epoch_loop.batch_progress"]["current"]["ready"]
    ):
        time.sleep(0.01)
    process.kill()
    process.join()
    assert 0 < read_checkpoint(tmp_path)["global_step"] < 120
    lexsem("train", f"resume={tmp_path}")
    assert_same_run(tmp_path, tiny_run("definitions", *overrides))
    segments = list(tmp_path.glob("wandb/offline-run-*"))
    assert (len(segments), len({segment.name.split("-")[3] for segment in segments})) == (2, 1)
    with pytest.raises(SystemExit, match="is finished"):
        lexsem("train", f"resume={tmp_path}")


def test_signal_in_last_step_exits_and_resumes_without_training(lexsem, kinds, tiny_run, before_backward, tmp_path):
    uninterrupted = tiny_run("pairs")
    before_backward(lambda trainer: trainer.global_step == 29 and os.kill(os.getpid(), signal.SIGTERM))
    with pytest.raises(SystemExit, match="Stopped after training"):
        lexsem("train", *kinds["pairs"], "trainer.max_steps=30", f"hydra.run.dir={tmp_path}")
    before_backward(lambda _: pytest.fail("trained again"))
    record = json.loads((tmp_path / "run.json").read_text())
    stale_job = Job(record["config"], tmp_path, record["command"], resuming=True)
    lexsem("train", f"resume={tmp_path}")
    with pytest.raises(InputError, match="Another process has just written"):
        train_model(stale_job)
    assert_same_run(tmp_path, uninterrupted)


def test_single_node_run_ignores_slurm_node_id(lexsem, kinds, tmp_path, monkeypatch):
    monkeypatch.setenv("SLURM_NODEID", "1")
    lexsem("train", *kinds["pairs"], "trainer.max_steps=1", f"hydra.run.dir={tmp_path}")
    assert json.loads((tmp_path / "metrics.json").read_bytes())["test_items"] == 16


def test_cross_validation_resumes_in_the_interrupted_fold(lexsem, files, tiny_model, before_backward, tmp_path):
    command = ["experiment=prototypicality_finetune", "data=pairs", f"data.path={files}/folds.csv"]
    command += [f"model.name={tiny_model()}", "model.frozen_layers=null", "logger.mode=disabled"]
    lexsem("train", *command, f"hydra.run.dir={tmp_path}/uninterrupted")
    before_backward(lambda trainer: trainer.global_step or os.kill(os.getpid(), signal.SIGTERM))
    assert resume_until_finished(lexsem, command, tmp_path / "stopped") == 2
    assert_same_run(tmp_path / "stopped", tmp_path / "uninterrupted")


def test_changed_data_is_not_resumed(lexsem, kinds, files, before_backward, tmp_path):
    (tmp_path / "pairs.csv").write_bytes((files / "pairs.csv").read_bytes())
    before_backward(lambda _: os.kill(os.getpid(), signal.SIGTERM))
    with pytest.raises(SystemExit, match="Stopped at step 1"):
        lexsem("train", *kinds["pairs"], f"data.path={tmp_path}/pairs.csv", f"hydra.run.dir={tmp_path}/run")
    (tmp_path / "pairs.csv").write_bytes((files / "pairs.csv").read_bytes() + b"\n")
    with pytest.raises(SystemExit, match="has changed since"):
        lexsem("train", f"resume={tmp_path}/run")


def test_full_disk_keeps_the_previous_checkpoint(lexsem, kinds, tiny_run, before_backward, tmp_path):
    """A limit on the size of files makes writes fail as a full disk does."""
    uninterrupted, limits = tiny_run("definitions"), resource.getrlimit(resource.RLIMIT_FSIZE)
    before_backward(
        lambda trainer: trainer.global_step == 7 and resource.setrlimit(resource.RLIMIT_FSIZE, (200_000, limits[1]))
    )
    overrides = ["trainer.max_steps=30", "callbacks.last.every_minutes=0", f"hydra.run.dir={tmp_path}"]
    try:
        with pytest.raises(SystemExit, match=r"last\.ckpt could not be written: .*Errno"):
            lexsem("train", *kinds["definitions"], *overrides)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert (read_checkpoint(tmp_path)["global_step"], list(tmp_path.glob("checkpoints/.partial*"))) == (7, [])
    before_backward(lambda _: None)
    lexsem("train", f"resume={tmp_path}")
    assert_same_run(tmp_path, uninterrupted)


def test_diverged_run_saves_only_finite_weights(lexsem, kinds, tmp_path):
    overrides = ["model.optimization.lr=1e30", "callbacks.last.every_minutes=0", f"hydra.run.dir={tmp_path}"]
    with pytest.raises(SystemExit, match=r"Error: Training diverged: at step \d"):
        lexsem("train", *kinds["definitions"], *overrides)
    assert all(weights.isfinite().all() for weights in read_checkpoint(tmp_path)["state_dict"].values())
    assert not (tmp_path / "metrics.json").exists()
