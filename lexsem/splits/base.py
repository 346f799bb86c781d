"""The base classes of split data and of the settings that split it."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from copy import copy
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

from lexsem.bounds import NonNegativeFloat, NonNegativeInt, Seed
from lexsem.checkpoints.digests import LeakKey, TrainingDigests
from lexsem.corpora.ledger import Ledger
from lexsem.errors import InputError
from lexsem.records import Split
from lexsem.splits.assignment import check_fractions, require_rows
from lexsem.splits.leaks import get_leak_keys, normalize_text, remove_leaks


@dataclass(frozen=True, kw_only=True)
class SplitConfig[SplitsType: Splits[Any]](ABC):
    """The settings that turn records into splits.

    Attributes:
        fractions: The relative sizes of the train, validation and test splits, where the data declares none.
        split_seed: Selects the splits and their samples.
        seed: Seeds the order of training items, and never changes the splits.
        limit: The maximum number of items in each split. None keeps all.
    """

    fractions: Sequence[NonNegativeFloat] = (0.8, 0.1, 0.1)
    split_seed: Seed = 0
    seed: Seed = 0
    limit: NonNegativeInt | None = None

    def __post_init__(self) -> None:
        check_fractions(self.fractions)

    @abstractmethod
    def split_records(
        self, records: Sequence[Any], ledger: Ledger | None = None, language: str | None = None
    ) -> SplitsType:
        """Converts records to items and assigns each to a split.

        Args:
            records: The output of a reader.
            ledger: Counts the rows that are dropped.
            language: The language code of the records.
        """


class Splits[Item]:
    """Training, validation and test items, as in `splits["train"]`. A subclass fills `items` in its constructor.

    A split may be empty, since evaluating a trained model needs only one.

    Args:
        ledger: Counts the rows that are dropped.
        language: The language code of the items.
        seed: Seeds the order of training items, and whatever else a model draws from the data.
        keeps_overlap: Whether training items that overlap held-out ones are kept.

    Attributes:
        items: The items of each split.
        formulas: The gloss keys that training and held-out items may share.
    """

    def __init__(self, ledger: Ledger | None, language: str | None, seed: int, keeps_overlap: bool = False) -> None:
        self.ledger, self.language, self.seed, self.keeps_overlap = ledger or Ledger(), language, seed, keeps_overlap
        self.items: dict[Split, list[Item]] = {}
        self.formulas: frozenset[LeakKey] = frozenset()
        self._all_training_items_leaked = False

    def __getitem__(self, split: Split) -> list[Item]:
        return self.items[split]

    def count_items(self) -> dict[str, float]:
        """Returns the size of each split under its key in `metrics.json`, such as `train_items`."""
        return {f"{split}_items": len(items) for split, items in self.items.items()}

    def get_leak_keys(self, item: Item) -> Sequence[LeakKey]:
        """Returns the keys by which `item` can overlap another."""
        return get_leak_keys(item)

    def get_digest_keys(self, item: Item) -> Sequence[LeakKey]:
        """Returns the keys of a training item that a checkpoint stores, for tests on any data."""
        return self.get_leak_keys(item)

    def iterate_training_items(self) -> Iterable[Item]:
        """Returns the training items. A subclass whose training split does not fit in memory streams them."""
        return self.items["train"]

    @cached_property
    def training_digests(self) -> TrainingDigests:
        """The hashed items that the model trained on: the training split, unless `with_digests` replaced them."""
        keys = (key for item in self.iterate_training_items() for key in self.get_digest_keys(item))
        return TrainingDigests.from_keys(("formula", key[1]) if key in self.formulas else key for key in keys)

    def is_training_gloss(self, gloss: str) -> bool:
        """Returns whether the model trained on `gloss`, including as a formula."""
        return any((kind, normalize_text(gloss)) in self.training_digests for kind in ("gloss", "formula"))

    def with_digests(self, digests: TrainingDigests) -> Self:
        """Returns a shallow copy whose `training_digests` are `digests`."""
        clone = copy(self)
        clone.training_digests = digests
        return clone

    def select_items(self, split: Split, indices: Sequence[int]) -> Self:
        """Returns a shallow copy whose `split` has only the items at `indices`."""
        subset = copy(self)
        subset.items = self.items | {split: [self.items[split][index] for index in indices]}
        return subset

    def require_splits(self, *splits: Split) -> None:
        """Raises `InputError` if one of `splits` is empty. Without arguments, all splits are checked."""
        required_splits = splits or tuple(self.items)
        if "train" in required_splits and self._all_training_items_leaked:
            raise InputError(
                f"Every training item overlaps a validation or test item. {self.ledger.format_summary()} "
                "Use more varied data, or keep the overlap with datamodule.official_splits=true."
            )
        is_declared = any(getattr(item, "split", None) for items in self.items.values() for item in items[:1])
        require_rows(self.items, is_declared, required_splits)

    def _remove_leaks(self, items: dict[Split, list[Any]]) -> dict[Split, list[Any]]:
        """Returns `items` without the training items that overlap a held-out one, unless `keeps_overlap`."""
        if self.keeps_overlap or not items["train"]:
            return items
        held_out_items = items["validation"] + items["test"]
        training_items = remove_leaks(items["train"], held_out_items, self.ledger, self.get_leak_keys, self.formulas)
        self._all_training_items_leaked = not training_items
        return items | {"train": training_items}
