import math

import pytest

from lexsem.datamodules import loaders
from lexsem.runtime.batching import ShuffledBatchSampler


@pytest.mark.parametrize("world_size", [2, 3])
def test_training_shards_have_equal_lengths_and_cover_all_batches(monkeypatch, world_size):
    shards = []
    monkeypatch.setattr(loaders, "get_world_size", lambda: world_size)
    for rank in range(world_size):
        monkeypatch.setattr(loaders, "get_rank", lambda rank=rank: rank)
        loader = loaders.build_training_loader(range(7), ShuffledBatchSampler([200] * 7, 256, 0), list)
        shards.append([item for [item] in loader])
        assert len(shards[-1]) == len(loader) == math.ceil(7 / world_size)
        assert list(loaders.build_streaming_loader(lambda: iter(range(6)))) == list(range(rank, 6, world_size))
    assert {item for shard in shards for item in shard} == set(range(7))
