"""Training and testing one model in several processes."""

import json
import signal
import socket
import sys
import time
from functools import partial

import pytest
import torch

from lexsem import InputError
from lexsem.runner import ranks
from lexsem.runner.processes import spawn_workers
from tests.commands import start_command

DDP = ("trainer=ddp", "trainer.devices=2")


def read_metrics(directory):
    return json.loads((directory / "metrics.json").read_bytes())


def assert_same_predictions(directory, expected_directory):
    """Ranks form other batches than one process does, so numbers may differ by rounding errors."""
    rows, expected_rows = (
        [json.loads(line) for line in (path / "predictions.jsonl").read_bytes().splitlines()]
        for path in (directory, expected_directory)
    )
    assert [list(row) for row in rows] == [list(row) for row in expected_rows]
    for row, expected_row in zip(rows, expected_rows, strict=True):
        for key, value in expected_row.items():
            assert row[key] == (pytest.approx(value, rel=1e-4, abs=1e-5) if isinstance(value, float) else value)
    return rows


@pytest.mark.parametrize(
    "kind", ["definitions", "pretrained", "pairs", "reverse", "probes", "context2vec", "characters", "electra"]
)
def test_sharded_test_equals_single_process_evaluation(lexsem, tiny_run, tmp_path, kind):
    odd_count = {"definitions": 7, "pairs": 15, "probes": 15}.get(kind)
    directory = tiny_run(kind, *DDP, f"datamodule.limit={odd_count or 'null'}", "trainer.max_steps=6")
    lexsem("evaluate", f"ckpt={directory}/checkpoints/best.ckpt", "logger.mode=disabled", f"hydra.run.dir={tmp_path}")
    sharded_metrics, expected = read_metrics(directory), read_metrics(tmp_path)
    assert {key: sharded_metrics[key] for key in expected} == pytest.approx(expected, rel=1e-4, abs=1e-5)
    rows = assert_same_predictions(directory, tmp_path)
    assert len(rows) == (odd_count or len(rows))


@pytest.mark.parametrize(("limit", "batch_tokens"), [(7, 1), (7, 4096)], ids=["odd_batch_count", "one_batch"])
def test_sharded_validation_counts_each_item_once(tiny_run, limit, batch_tokens):
    """The test is run on the validation split, so it must give the perplexity that selected `best.ckpt`."""
    overrides = [f"datamodule.limit={limit}", f"datamodule.batch_tokens={batch_tokens}", "evaluation.split=validation"]
    metrics = read_metrics(tiny_run("definitions", *DDP, *overrides, "trainer.max_steps=4"))
    assert metrics["validation_perplexity"] == pytest.approx(metrics["perplexity"], rel=1e-4)


@pytest.mark.parametrize("limit", [15, 1])
def test_evaluate_shards_a_checkpoint(lexsem, tiny_run, tmp_path, limit):
    overrides = [
        f"ckpt={tiny_run('pairs')}/checkpoints/best.ckpt",
        f"+datamodule.limit={limit}",
        "logger.mode=disabled",
    ]
    lexsem("evaluate", *overrides, f"hydra.run.dir={tmp_path}/single")
    lexsem("evaluate", *overrides, *DDP, "trainer.accelerator=cpu", f"hydra.run.dir={tmp_path}/sharded")
    assert read_metrics(tmp_path / "sharded") == pytest.approx(read_metrics(tmp_path / "single"))
    assert len(assert_same_predictions(tmp_path / "sharded", tmp_path / "single")) == limit


def start_nodes(*arguments, **variables):
    with socket.create_server(("127.0.0.1", 0)) as free_socket:
        variables |= {"MASTER_ADDR": "127.0.0.1", "MASTER_PORT": str(free_socket.getsockname()[1])}
    variables |= {"OMP_NUM_THREADS": "1"} | ({"GLOO_SOCKET_IFNAME": "lo"} if sys.platform == "linux" else {})
    return [start_command("train", *arguments, NODE_RANK=rank, GROUP_RANK=rank, **variables) for rank in "01"]


def wait_for_exit_codes(processes):
    for process in processes:
        process.join(120)
    return [process.exitcode for process in processes]


def test_two_nodes_resume_to_the_weights_of_two_local_processes(kinds, tiny_run, tmp_path):
    overrides = ["trainer.max_steps=60", "logger.mode=offline"]
    nodes = start_nodes(
        *kinds["definitions"], *overrides, "trainer=ddp", "trainer.num_nodes=2", f"hydra.run.dir={tmp_path}"
    )
    while not (tmp_path / "checkpoints/last.ckpt").exists() and nodes[0].is_alive():
        time.sleep(0.01)
    nodes[1].terminate()
    assert wait_for_exit_codes(nodes) == [1, 1]
    # With the variables of `torchrun`, each process is a rank already, and starts no other.
    nodes = start_nodes(f"resume={tmp_path}", LOCAL_RANK="0", LOCAL_WORLD_SIZE="1", WORLD_SIZE="2")
    assert wait_for_exit_codes(nodes) == [0, 0]
    local_run = tiny_run("definitions", *overrides, *DDP)
    checkpoints = (torch.load(path / "checkpoints/last.ckpt", weights_only=True) for path in (local_run, tmp_path))
    torch.testing.assert_close(*(content["state_dict"] for content in checkpoints), atol=1e-6, rtol=0)
    assert len(list(local_run.glob("wandb/offline-run-*"))) == 1


def test_spawn_ranks_starts_one_process_for_each_device(monkeypatch):
    monkeypatch.setattr(torch.cuda, "device_count", lambda: 2)
    monkeypatch.setattr(ranks, "spawn_workers", lambda _function, environments, *_: environments)

    def get_local_ranks(**trainer):
        environments = ranks.spawn_ranks(print, ranks.ProcessRank.from_environment(1), trainer, ())
        return [environment["LOCAL_RANK"] for environment in environments]

    assert get_local_ranks(accelerator="auto", devices="auto") == ["0", "1"]
    assert get_local_ranks(accelerator="cpu", devices=3) == ["0", "1", "2"]
    with pytest.raises(InputError, match="it has 2"):
        get_local_ranks(accelerator="auto", devices=3)


@pytest.mark.parametrize("core_count", [1, 2])
def test_spawn_workers_sets_the_thread_count(core_count):
    assert spawn_workers(torch.get_num_threads, [{}], core_count) == core_count


def test_spawn_workers_reports_a_killed_process():
    with pytest.raises(InputError, match="memory runs out"):
        spawn_workers(partial(signal.raise_signal, signal.SIGKILL), [{}], 1)


def test_spawn_workers_reports_a_failed_allocation():
    with pytest.raises(InputError, match=r"(?i)memory.*batch_tokens"):
        spawn_workers(partial(torch.empty, 1 << 50), [{}], 1)
