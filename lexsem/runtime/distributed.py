"""Collective operations on Python objects. Without a process group, they act as on a single rank."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import chain
from typing import Any

from torch import distributed


def get_rank() -> int:
    """Returns the index of this process in the process group."""
    return distributed.get_rank() if _has_process_group() else 0


def get_world_size() -> int:
    """Returns the number of processes in the process group."""
    return distributed.get_world_size() if _has_process_group() else 1


def gather_objects[Value](value: Value) -> list[Value]:
    """Returns every rank's `value` on every rank, in rank order. Tensors in `value` must be on the CPU."""
    values = [value] * get_world_size()
    if len(values) > 1:
        distributed.all_gather_object(values, value)
    return values


def broadcast_object(value: object) -> Any:
    """Returns rank zero's `value` on every rank."""
    values = [value]
    if get_world_size() > 1:
        distributed.broadcast_object_list(values)
    return values[0]


def gather_rows[Row](indices: Sequence[int], rows: Sequence[Row]) -> list[Row]:
    """Returns the rows of all ranks, ordered by index. An index that several ranks have appears once.

    Args:
        indices: The global index of each of this rank's rows.
        rows: This rank's rows.
    """
    row_by_index = dict(chain.from_iterable(gather_objects(list(zip(indices, rows, strict=True)))))
    return [row_by_index[index] for index in sorted(row_by_index)]


@contextmanager
def join_process_group(rank: int, world_size: int) -> Iterator[None]:
    """Ensures a process group if `world_size` is above 1, and destroys it when the block succeeds.

    The group that Lightning created for training is reused. A new one meets at `MASTER_ADDR` and `MASTER_PORT`.
    """
    if world_size > 1 and not _has_process_group():
        distributed.init_process_group("gloo", rank=rank, world_size=world_size)
    yield
    if _has_process_group():
        distributed.destroy_process_group()


def _has_process_group() -> bool:
    return distributed.is_available() and distributed.is_initialized()
