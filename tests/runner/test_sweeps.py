import csv
import json
import os
import signal
import time

import optuna
import pytest
from hydra import compose, initialize_config_dir
from omegaconf import OmegaConf

from lexsem.cli.config_sources import CONFIG_DIRECTORY
from lexsem.runner import running
from tests.commands import start_command


def read_trials(directory):
    return optuna.load_study(study_name="lexsem", storage=f"sqlite:///{directory}/study.sqlite").trials


def test_killed_sweep_resumes_to_its_trial_count(lexsem, kinds, tmp_path):
    settings = [*kinds["probes"], "trainer.max_epochs=1", "sweep=probes", "hydra.sweeper.n_trials=12"]
    process = start_command("train", "-m", *settings, f"hydra.sweep.dir={tmp_path}")
    while process.is_alive() and not (tmp_path / "5/run.json").exists():
        time.sleep(0.01)
    os.killpg(process.pid, signal.SIGKILL)
    process.join()
    interrupted_trials = read_trials(tmp_path)
    assert [trial.state.name for trial in interrupted_trials] == ["COMPLETE"] * 5 + ["RUNNING"]

    lexsem("train", f"resume={tmp_path}")
    final_trials = read_trials(tmp_path)
    assert [trial.state.name for trial in final_trials] == ["COMPLETE"] * 12
    assert [trial.params for trial in final_trials[:6]] == [trial.params for trial in interrupted_trials]
    assert len({tuple(trial.params.values()) for trial in final_trials}) == 12
    for trial in final_trials:
        record, metrics = (
            json.loads((tmp_path / f"{trial.number}/{name}.json").read_text()) for name in ("run", "metrics")
        )
        assert record["config"]["model"]["dropout"] == trial.params["model.dropout"]
        assert (trial.value, record["config"]["evaluation"]["split"]) == (metrics["validation_score"], "validation")
    assert OmegaConf.load(tmp_path / "optimization_results.yaml").best_value == max(
        trial.value for trial in final_trials
    )

    lexsem("compare", tmp_path, f"output={tmp_path}/all.csv")
    with (tmp_path / "all.csv").open(encoding="utf-8-sig") as file:
        scores = [float(row["validation_score"]) for row in csv.DictReader(file)]
    assert scores == sorted((trial.value for trial in final_trials), reverse=True)


def test_diverged_trial_does_not_fail_the_sweep(lexsem, kinds, tmp_path):
    space = ["sweep=base", "hydra/sweeper/sampler=tpe", "model.optimization.lr=choice(1e30,1e-3)"]
    lexsem(
        "train",
        "-m",
        *kinds["definitions"],
        "debug=quick",
        *space,
        "hydra.sweeper.n_trials=5",
        f"hydra.sweep.dir={tmp_path}",
    )
    outcomes = {(trial.params["model.optimization.lr"], trial.state.name) for trial in read_trials(tmp_path)}
    assert outcomes == {(1e30, "FAIL"), (1e-3, "COMPLETE")}


@pytest.mark.parametrize("launcher", [[], ["launcher=local"]])
def test_grid_continues_after_a_failed_job_and_reports_it(lexsem, kinds, tmp_path, launcher):
    grid = [
        "train",
        "-m",
        *kinds["probes"],
        "trainer.max_epochs=1",
        "model.optimization.lr=1e30,1e-3",
        *launcher,
    ]
    with pytest.raises(SystemExit, match=r"1 of the jobs failed\. The first: Training diverged"):
        lexsem(*grid, f"hydra.sweep.dir={tmp_path}")
    finished = (tmp_path / "1/run.json").read_bytes()
    if not launcher:
        with pytest.raises(SystemExit, match="1 of the jobs failed"):
            lexsem("train", f"resume={tmp_path}")
    assert "seconds" in json.loads(finished)
    assert (tmp_path / "1/run.json").read_bytes() == finished


@pytest.mark.parametrize("name", ["definitions", "reverse", "probes", "fine_tuning"])
def test_search_space_names_existing_settings(name):
    usage = (CONFIG_DIRECTORY / f"sweep/{name}.yaml").read_text(encoding="utf-8").splitlines()[1]
    with initialize_config_dir(str(CONFIG_DIRECTORY)):
        config = compose("train", usage.split()[4:], return_hydra_config=True)
    assert config.hydra.sweeper.sampler.n_startup_trials == 10
    assert [key for key in config.hydra.sweeper.params if OmegaConf.select(config, key) is None] == []


def test_missing_data_stops_a_sweep_and_uses_no_trial(lexsem, kinds, files, tmp_path, monkeypatch):
    settings = [*kinds["probes"], "data.path=mine.csv", "trainer.max_epochs=1", "sweep=probes"]
    monkeypatch.chdir(tmp_path)
    with pytest.raises(SystemExit, match="does not exist"):
        lexsem("train", "-m", *settings, "hydra.sweeper.n_trials=2", "hydra.sweep.dir=sweep")
    (tmp_path / "mine.csv").write_bytes((files / "usages.csv").read_bytes())
    monkeypatch.chdir(files)
    lexsem("train", f"resume={tmp_path}/sweep")
    assert [trial.state.name for trial in read_trials(tmp_path / "sweep")] == ["COMPLETE"] * 2


@pytest.mark.parametrize(("gpus", "expected"), [("0 1 2 3", ["0,2", "1,3", "0,2"]), ("5", ["5"] * 3), ("", [None] * 3)])
def test_local_jobs_divide_the_gpus(monkeypatch, gpus, expected):
    monkeypatch.setenv(running.LOCAL_GPUS, gpus)
    assert [running._assign_gpus(index, 2).get("CUDA_VISIBLE_DEVICES") for index in range(3)] == expected
