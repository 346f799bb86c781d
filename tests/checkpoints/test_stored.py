"""What earlier releases stored still opens. `tests/stored/RELEASE` has their files and expected outputs."""

import json
import shutil
from pathlib import Path

import pytest
from omegaconf import OmegaConf

from lexsem.checkpoints.migrations import FORMAT_VERSION

STORED_DIRECTORY = Path(__file__).parents[1] / "stored"
EXPECTED = {
    path.parent.name: json.loads(path.read_bytes()) for path in sorted(STORED_DIRECTORY.glob("*/expected.json"))
}
CHECKPOINTS = [(release, name) for release, expected in EXPECTED.items() for name in expected["checkpoints"]]


@pytest.fixture(autouse=True)
def working_directory(release, float32_cpu, tmp_path, monkeypatch):
    """The stored configs have relative paths."""
    monkeypatch.chdir(shutil.copytree(STORED_DIRECTORY / release, tmp_path / "stored"))


def assert_metrics(run_directory, expected):
    metrics = json.loads(Path(run_directory, "metrics.json").read_bytes())
    assert {key: metrics.get(key) for key in expected} == pytest.approx(expected, rel=1e-3, abs=1e-5)


@pytest.mark.parametrize(("release", "name"), CHECKPOINTS)
def test_checkpoint_predicts_as_stored(lexsem, capsys, release, name):
    expected = EXPECTED[release]["checkpoints"][name]
    lexsem("predict", f"ckpt=checkpoints/{name}.ckpt", "device=cpu", *expected["arguments"])
    rows = list(map(json.loads, capsys.readouterr().out.splitlines()))[:2]
    for row, expected_row in zip(rows, expected["predictions"], strict=True):
        for key, value in expected_row.items():
            assert row.get(key) == pytest.approx(value, abs=2e-3)


@pytest.mark.parametrize(("release", "name"), CHECKPOINTS)
def test_checkpoint_evaluates_as_stored(lexsem, release, name):
    lexsem("evaluate", f"ckpt=checkpoints/{name}.ckpt", "logger.mode=disabled", "hydra.run.dir=again")
    assert_metrics("again", EXPECTED[release]["checkpoints"][name]["metrics"])


@pytest.mark.parametrize("release", EXPECTED)
def test_interrupted_run_resumes_to_the_uninterrupted_result(lexsem, release):
    lexsem("train", "resume=interrupted")
    assert_metrics("interrupted", EXPECTED[release]["interrupted"])
    record = json.loads(Path("interrupted/run.json").read_bytes())
    assert (record["initial_format"], record["format"]) == ({"0.4.0": 2, "0.5.0": 3}[release], FORMAT_VERSION)


@pytest.mark.parametrize("release", EXPECTED)
def test_sweep_compares(lexsem, release):
    lexsem("compare", "sweep", "metric=test_items", "output=comparison.csv")
    expected_count = json.loads(Path("sweep/0/metrics.json").read_bytes())["test_items"]
    _, *rows = Path("comparison.csv").read_text(encoding="utf-8-sig").splitlines()
    assert sorted((row.split(",")[1], float(row.split(",")[-1])) for row in rows) == [
        ("0.01", expected_count),
        ("0.1", expected_count),
    ]


@pytest.mark.parametrize(("release", "expected_split_seed"), [("0.4.0", 2), ("0.5.0", 0)])
def test_resumed_sweep_runs_its_remaining_job_with_the_earlier_defaults(lexsem, release, expected_split_seed):
    """In 0.4.0, `seed` also selected the splits."""
    shutil.rmtree("sweep/1")
    record = OmegaConf.load("sweep/multirun.yaml")
    record.hydra.overrides.task.append("seed=2")
    OmegaConf.save(record, "sweep/multirun.yaml")
    run_record = json.loads(Path("sweep/0/run.json").read_bytes())
    Path("sweep/0/run.json").write_text(json.dumps(run_record | {"command": f"{run_record['command']} seed=2"}))
    lexsem("train", "resume=sweep")
    config = json.loads(Path("sweep/1/run.json").read_bytes())["config"]
    assert (config["datamodule"]["split_seed"], config["model"]["optimization"]["lr"]) == (expected_split_seed, 0.1)
