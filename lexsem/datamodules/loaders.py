"""DataLoaders that shard their batches over the ranks, and resume in the middle of an epoch."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import cycle, islice
from typing import Any

from torch.utils.data import DataLoader, Dataset, DistributedSampler, IterableDataset

from lexsem.runtime.batching import ShuffledBatchSampler
from lexsem.runtime.distributed import get_rank, get_world_size

type Collate[Example] = Callable[[list[Example]], Any]


def build_training_loader[Example](
    examples: Sequence[Example], batch_sampler: ShuffledBatchSampler, collate: Collate[Example]
) -> DataLoader[Any]:
    """Returns a loader of this rank's shard of the batches that `batch_sampler` draws from `examples`."""
    shard = _DistributedBatchSampler(batch_sampler)
    # Passed as `sampler`, since Lightning does not call `set_epoch` on a `batch_sampler`.
    return _ResumableLoader(shard, _CollatingDataset(examples, collate), sampler=shard)


def build_streaming_loader(iterate_batches: Callable[[], Iterator[Any]]) -> DataLoader[Any]:
    """Returns a training loader of this rank's shard of an endless stream of batches."""
    shard = _BatchShard(_StreamDataset(iterate_batches))
    return _ResumableLoader(shard, _StreamDataset(shard.__iter__))


def build_validation_loader[Example](
    examples: Sequence[Example], batch_indices: Sequence[list[int]], collate: Collate[Example]
) -> DataLoader[Any]:
    """Returns a loader of every `world_size`-th batch of `batch_indices`, starting at index `rank`.

    Shards are padded to one length with repeated batches, since DDP and FSDP synchronize the ranks in a forward pass.
    `TrainingModule` discards the repeats.
    """
    dataset = _BatchDataset(_CollatingDataset(examples, collate), batch_indices)
    sampler: DistributedSampler[int] = DistributedSampler(dataset, get_world_size(), get_rank(), shuffle=False)
    return DataLoader(dataset, batch_size=None, sampler=sampler)


class _BatchShard:
    """Yields every `world_size`-th batch, starting at index `rank`. The first pass omits `skip_count` of them."""

    def __init__(self, batches: Iterable[Any]) -> None:
        self.batches, self.skip_count = batches, 0
        self.rank, self.world_size = get_rank(), get_world_size()

    def __iter__(self) -> Iterator[Any]:
        skip_count, self.skip_count = self.skip_count, 0
        yield from islice(self._get_all_batches(), self.rank + skip_count * self.world_size, None, self.world_size)

    def _get_all_batches(self) -> Iterable[Any]:
        return self.batches


class _DistributedBatchSampler(_BatchShard):
    """Gives all ranks the same number of batches, by repeating an epoch's first batches in its last step."""

    batches: ShuffledBatchSampler

    def set_epoch(self, epoch: int) -> None:
        self.batches.set_epoch(epoch)

    def __len__(self) -> int:
        return -(-len(self.batches) // self.world_size)

    def _get_all_batches(self) -> Iterable[Any]:
        return islice(cycle(self.batches), len(self) * self.world_size)


class _ResumableLoader(DataLoader[Any]):
    """`LastCheckpoint` sets `completed_count`, the number of this epoch's batches that training has consumed."""

    def __init__(self, shard: _BatchShard, dataset: Dataset[Any], **options: Any) -> None:
        super().__init__(dataset, batch_size=None, **options)
        self.shard, self.completed_count = shard, 0

    def state_dict(self) -> dict[str, int]:
        return {"done": self.completed_count}

    def load_state_dict(self, state: dict[str, int]) -> None:
        self.shard.skip_count = state["done"]


class _CollatingDataset[Example](Dataset[Any]):
    """Maps a list of example indices to a batch."""

    def __init__(self, examples: Sequence[Example], collate: Collate[Example]) -> None:
        self.examples, self.collate = examples, collate

    def __getitem__(self, indices: list[int]) -> Any:
        return self.collate([self.examples[index] for index in indices])


class _BatchDataset(Dataset[Any]):
    """Maps a batch index to a batch."""

    def __init__(self, dataset: _CollatingDataset[Any], batch_indices: Sequence[list[int]]) -> None:
        self.dataset, self.batch_indices = dataset, batch_indices

    def __len__(self) -> int:
        return len(self.batch_indices)

    def __getitem__(self, index: int) -> Any:
        return self.dataset[self.batch_indices[index]]


class _StreamDataset(IterableDataset[Any]):
    def __init__(self, iterate_batches: Callable[[], Iterator[Any]]) -> None:
        self.iterate_batches = iterate_batches

    def __iter__(self) -> Iterator[Any]:
        return self.iterate_batches()
