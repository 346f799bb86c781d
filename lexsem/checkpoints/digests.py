"""Digests of a model's training data, which a checkpoint stores so that any test data can be checked against them."""

import hashlib
from array import array
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np

type LeakKey = tuple[str, str]
"""A kind, such as `headword` or `gloss`, and a normalized text. Two items overlap if they share a key."""

DIGESTS_FILE = "training_digests.npz"  # in the directory of an exported model
_UNKNOWN_KIND = "unknown"


@dataclass(frozen=True, eq=False)
class TrainingDigests:
    """A set of leak keys, stored as a sorted int64 array of 64-bit hashes for each kind."""

    arrays: Mapping[str, np.ndarray]

    @classmethod
    def from_keys(cls, keys: Iterable[LeakKey]) -> Self:
        """Hashes a stream of keys, with 8 bytes of memory for each."""
        hashes: dict[str, array[int]] = defaultdict(lambda: array("q"))
        for kind, text in keys:
            hashes[kind].append(_hash_text(text))
        return cls({kind: np.unique(values) for kind, values in hashes.items()})

    @classmethod
    def create_unknown(cls) -> Self:
        """Returns the digests of a model whose training data is unknown. A union with them is incomplete too."""
        return cls({_UNKNOWN_KIND: np.empty(0, np.int64)})

    @property
    def is_complete(self) -> bool:
        return _UNKNOWN_KIND not in self.arrays

    @classmethod
    def read(cls, path: Path) -> Self:
        with np.load(path) as archive:
            return cls(dict(archive))

    def write(self, path: Path) -> None:
        np.savez(path, allow_pickle=False, **self.arrays)

    def merge(self, other: TrainingDigests) -> Self:
        """Returns the union of both sets."""
        shared_kinds = self.arrays.keys() & other.arrays.keys()
        merged = {kind: np.union1d(self.arrays[kind], other.arrays[kind]) for kind in sorted(shared_kinds)}
        return type(self)({**self.arrays, **other.arrays, **merged})

    def __contains__(self, key: LeakKey) -> bool:
        kind, text = key
        hashes, digest = self.arrays.get(kind, ()), _hash_text(text)
        index = np.searchsorted(hashes, digest)
        return bool(index < len(hashes) and hashes[index] == digest)

    def find_overlap(self, item_keys: Iterable[Sequence[LeakKey]]) -> list[str | None]:
        """Returns, for each item's keys, the kind of the first key in this set, or None if there is none."""
        return [next((key[0] for key in keys if key in self), None) for keys in item_keys]


def _hash_text(text: str) -> int:
    # The stored arrays depend on this function, so changing it needs a new checkpoint format.
    digest = hashlib.blake2b(text.encode(errors="surrogatepass"), digest_size=8).digest()
    return int.from_bytes(digest, signed=True)
