"""Each experiment file composes and runs, with a tiny model on tiny files."""

import json
import os
import socket
from contextlib import nullcontext
from pathlib import Path

import pytest

from lexsem.cli.experiments import list_experiments
from tests.chat_server import run_chat_server
from tests.small_settings import BY_NAME, CHECKPOINTS

# A regression check: a change that is meant to alter an experiment's result also updates its score in this file.
EXPECTED_SCORES = json.loads(Path(__file__).with_name("tiny_scores.json").read_bytes())
GENSIM_EXPERIMENTS = ("vectors_word2vec", "vectors_fasttext")


@pytest.mark.parametrize("name", list_experiments())
@pytest.mark.usefixtures("float32_cpu")
def test_experiment_reproduces_its_stored_score(
    lexsem, files, tiny_model, tiny_run, tmp_path, monkeypatch, public_data, name
):
    if name == "indirect_qa":
        public_data("scalar-adjectives")  # Its directions come from these scales.
    command, settings = list_experiments()[name].command, BY_NAME[name]
    models = {kind: tiny_run(kind) / "checkpoints/best.ckpt" for kind in CHECKPOINTS if f"{{{kind}}}" in settings}
    settings = settings.format(
        **{name: tiny_model(name) for name in ("bert", "t5", "chat", "model2vec")}, **models
    ).split()
    uses_server = name == "defmod_endpoint"
    if command == "train" and not uses_server:
        settings.append("model.workers=1" if name in GENSIM_EXPERIMENTS else "trainer.max_steps=4")
    monkeypatch.chdir(files)
    with run_chat_server() if uses_server else nullcontext() as server:
        settings += [f"model.url={server.url}"] if server else []
        lexsem(command, f"experiment={name}", *settings, "logger.mode=disabled", f"hydra.run.dir={tmp_path}")
    score = json.loads((tmp_path / "metrics.json").read_text())["score"]
    assert score == pytest.approx(EXPECTED_SCORES[name], rel=0.01, abs=0.005)
    assert (tmp_path / "predictions.jsonl").exists()
    assert "(score)" in (tmp_path / "report.html").read_text(encoding="utf-8")


def test_user_experiment_runs_and_is_listed(lexsem, files, tiny_model, tmp_path, monkeypatch, capsys):
    (tmp_path / "experiment").mkdir()
    lines = ["# @package _global_", "description: My pairs"]
    lines += ["defaults: [usim, override /data: pairs, _self_]", "name: mine", f"data: {{path: {files}/pairs.csv}}"]
    (tmp_path / "experiment/mine.yaml").write_text("\n".join(lines))
    monkeypatch.setenv("LEXSEM_CONF", str(tmp_path))
    monkeypatch.chdir(tmp_path)
    lexsem("evaluate", "experiment=mine", f"encoder.name={tiny_model()}", "logger.mode=disabled")
    assert len(list(tmp_path.glob("runs/mine/*/metrics.json"))) == 1
    lexsem("list")
    assert ["mine", "evaluate", "yours", "My", "pairs"] in map(str.split, capsys.readouterr().out.splitlines())


def test_default_run_connects_to_no_other_machine(lexsem, kinds, tmp_path, monkeypatch):
    """W&B's service is a separate process, so its settings are checked."""
    remote_addresses, connect = [], socket.socket.connect

    def connect_locally(connection, address):
        if connection.family != socket.AF_UNIX and address[0] not in ("127.0.0.1", "localhost"):
            raise AssertionError(remote_addresses.append(address))
        return connect(connection, address)

    monkeypatch.setattr(socket.socket, "connect", connect_locally)
    monkeypatch.setattr(socket, "getaddrinfo", lambda host, *_, **__: remote_addresses.append(host))
    lexsem(
        "train",
        *(override for override in kinds["pairs"] if "logger" not in override),
        "trainer.max_steps=2",
        f"hydra.run.dir={tmp_path}",
    )
    assert remote_addresses == []
    assert [path.name[:11] for path in tmp_path.glob("wandb/*run-*")] == ["offline-run"]
    assert (os.environ["WANDB_ERROR_REPORTING"], os.environ["HF_HUB_DISABLE_TELEMETRY"]) == ("false", "1")
