"""Chunking, padding, and batches of similar length with a token limit, which minimize padding."""

from collections.abc import Iterable, Iterator, Sequence, Sized
from itertools import batched

import numpy as np
from numpy.typing import ArrayLike

# Items with two sequences are grouped by the first one's length to within this ratio, then by the second's.
_BUCKET_RATIO = 1.25


def iterate_chunks[Item](items: Iterable[Item], size: int) -> Iterator[list[Item]]:
    """Yields consecutive lists of up to `size` items. A tuple would index an array's axes instead of its rows."""
    return map(list, batched(items, size, strict=False))


def split_by_group(rows: np.ndarray, groups: Iterable[Sized]) -> list[np.ndarray]:
    """Splits `rows`, which has one row for each member of each group in order, into one array for each group."""
    return np.split(rows, np.cumsum([len(group) for group in groups], dtype=int))[:-1]


def make_token_batches(lengths: ArrayLike, max_tokens: int, rng: np.random.Generator | None = None) -> list[list[int]]:
    """Returns batches of item indices, grouped by length.

    Args:
        lengths: The length of each item, as [items], or as [items, sequences] for a source and a target.
        max_tokens: The maximum number of tokens in a padded batch. A longer item forms a batch by itself.
        rng: If given, shuffles the items of equal length and the batches. The number of batches does not change.
    """
    sizes = np.asarray(lengths)
    if not len(sizes):
        return []
    sizes = sizes.reshape(len(sizes), -1)
    order = rng.permutation(len(sizes)) if rng else np.arange(len(sizes))
    buckets = np.floor(np.log(sizes[:, 0]) / np.log(_BUCKET_RATIO))
    order = order[np.lexsort([*sizes[order].T, buckets[order]])]

    batches: list[list[int]] = [[]]
    widths = [0] * sizes.shape[1]
    for index, size in zip(order.tolist(), sizes[order].tolist(), strict=True):
        widths = list(map(max, widths, size, strict=True))
        if batches[-1] and sum(widths) * (len(batches[-1]) + 1) > max_tokens:
            batches.append([])
            widths = size
        batches[-1].append(index)
    return [batches[index] for index in rng.permutation(len(batches))] if rng else batches


class ShuffledBatchSampler:
    """A sampler of the batches of `make_token_batches`, whose order depends only on `seed` and the epoch."""

    def __init__(self, lengths: ArrayLike, max_tokens: int, seed: int) -> None:
        self.lengths, self.max_tokens, self.seed = np.asarray(lengths), max_tokens, seed
        self.set_epoch(0)

    def set_epoch(self, epoch: int) -> None:
        """Builds the batches of `epoch`."""
        self.batches = make_token_batches(self.lengths, self.max_tokens, np.random.default_rng([self.seed, epoch]))

    def __iter__(self) -> Iterator[list[int]]:
        return iter(self.batches)

    def __len__(self) -> int:
        return len(self.batches)


def pad_sequences(rows: Sequence[Sequence[int]], value: int) -> np.ndarray:
    """Returns an int64 array [rows, maximum length], padded on the right with `value`."""
    padded = np.full((len(rows), max(map(len, rows))), value, dtype=np.int64)
    for padded_row, row in zip(padded, rows, strict=True):
        padded_row[: len(row)] = row
    return padded
