import os

import pytest
import torch

from lexsem import InputError, load
from lexsem.checkpoints.files import Checkpoint
from lexsem.checkpoints.migrations import FORMAT_VERSION
from lexsem.models.protocols import DefinitionGenerator, PairScorer


class Payload:
    def __init__(self, path):
        self.path = path

    def __reduce__(self):
        return os.mkdir, (self.path,)


def test_loading_runs_no_code(tmp_path):
    torch.save({"lexsem": Payload(str(tmp_path / "ran"))}, tmp_path / "bad.ckpt")
    with pytest.raises(InputError, match="not a lexsem checkpoint"):
        load(tmp_path / "bad.ckpt")
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize(
    ("content", "byte_count", "message"),
    [
        ({"lexsem": {"format": 99}}, None, "newer format"),
        ({"state_dict": {}}, None, "not written by lexsem"),
        ({}, 200, "truncated"),
    ],
)
def test_load_rejects_invalid_files(tmp_path, content, byte_count, message):
    path = tmp_path / "model.ckpt"
    torch.save(content, path)
    path.write_bytes(path.read_bytes()[:byte_count])
    with pytest.raises(InputError, match=message):
        load(path)


def test_corrupted_weights_are_rejected(tmp_path):
    weights, path = torch.full((64,), 1.5), tmp_path / "model.ckpt"
    header = {"format": FORMAT_VERSION, "kind": "pair", "model": {}, "config": {}, "checksums": {}}
    torch.save({"lexsem": header, "state_dict": {"model.weight": weights}}, path)
    assert Checkpoint.read(path).weights["weight"].sum() == 96
    corrupted_path = tmp_path / "corrupted.ckpt"
    corrupted_path.write_bytes(path.read_bytes().replace(weights.numpy().tobytes(), (-weights).numpy().tobytes()))
    with pytest.raises(InputError, match="is corrupted: the checksum of"):
        load(corrupted_path)


def test_load_checks_the_expected_type(tiny_run):
    path = tiny_run("pairs") / "checkpoints" / "best.ckpt"
    assert load(path, expected_type=PairScorer).class_count == 2
    with pytest.raises(InputError, match="has a pair model, which is not a DefinitionGenerator"):
        load(path, expected_type=DefinitionGenerator)
