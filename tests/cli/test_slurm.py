"""The SLURM launcher, with scripts in place of SLURM's commands."""

import os
import signal
import subprocess
import sys
import time

import pytest
from hydra import compose, initialize_config_dir

from lexsem.cli.composed import register_resolvers
from lexsem.cli.config_sources import CONFIG_DIRECTORY

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals and a shell")

SINFO = "cpu* (null)\ngpu gpu:a100:4(S:0-1)\ngpu gpu:8,shard:64\ngpu (null)"
# Like submitit's, the handler exits immediately. The worker needs 0.3 seconds to write its checkpoint after SIGTERM.
JOB_SCRIPT = """
import signal, sys, time
from pathlib import Path
from lexsem.runner.processes import spawn_workers

def train():
    signal.signal(signal.SIGTERM, lambda *_: (time.sleep(0.3), Path("last.ckpt").touch(), sys.exit("Stopped.")))
    Path("started").touch()
    time.sleep(60)

def requeue_job(*_):
    print("requeued with checkpoint:", Path("last.ckpt").exists())
    sys.exit(255)

if __name__ == "__main__":
    signal.signal(signal.SIGUSR2, requeue_job)
    spawn_workers(train, [{}], 1)
"""


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ("train experiment=defmod_fr", None),
        ("train experiment=defmod_fr trainer.accelerator=gpu trainer.devices=2", 2),
        ("train experiment=defmod_fr hydra.launcher.partition=gpu", 1),
        ("train experiment=defmod_fr hydra.launcher.partition=gpu trainer=ddp", 4),
        ("train experiment=defmod_fr hydra.launcher.partition=gpu trainer=ddp trainer.devices=2", 2),
        ("train experiment=defmod_fr hydra.launcher.partition=gpu trainer.accelerator=cpu", None),
        ("train experiment=defmod_fr hydra.launcher.partition=gpu hydra.launcher.gres=gpu:2", None),
        ("train experiment=vectors_word2vec hydra.launcher.partition=gpu", None),
        ("evaluate experiment=usim hydra.launcher.partition=gpu", 1),
        ("evaluate experiment=usim hydra.launcher.partition=gpu encoder.device=cpu", None),
    ],
)
def test_launcher_requests_trainer_devices(tmp_path, monkeypatch, arguments, expected):
    (tmp_path / "sinfo").write_text(f"#!/bin/sh\necho '{SINFO}'\n")
    (tmp_path / "sinfo").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)
    register_resolvers()
    command, *overrides = arguments.split()
    with initialize_config_dir(str(CONFIG_DIRECTORY)):
        config = compose(command, [*overrides, "launcher=slurm"], return_hydra_config=True)
    assert config.hydra.launcher.gpus_per_node == expected


@pytest.mark.parametrize("send_signal", ["kill", "killpg"])
def test_worker_writes_checkpoint_before_requeue(tmp_path, send_signal):
    (tmp_path / "job.py").write_text(JOB_SCRIPT)
    command = [sys.executable, "job.py"]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, text=True, start_new_session=True) as job:
        while job.poll() is None and not (tmp_path / "started").exists():
            time.sleep(0.01)
        getattr(os, send_signal)(job.pid, signal.SIGUSR2)
        assert job.communicate(timeout=30)[0] == "requeued with checkpoint: True\n"
    assert job.returncode == 255
