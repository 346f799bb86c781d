"""Splits that share no word, and that do not depend on the order of rows."""

import hashlib
import random
from collections.abc import Callable, Collection, Mapping, Sequence, Sized
from itertools import accumulate
from typing import Any

from lexsem.corpora.ledger import Ledger
from lexsem.corpora.wordforms import get_lemma, normalize_word
from lexsem.errors import InputError
from lexsem.records import SPLITS, DefinedUsage, EmbeddedGloss, Split, UsagePair


def hash_to_unit_interval(text: str, seed: int) -> float:
    """Returns a pseudo-random number in [0, 1) that depends only on `text` and `seed`."""
    return int.from_bytes(hashlib.blake2b(f"{seed} {text}".encode(), digest_size=6).digest()) / 2**48


def assign_split(headword: str, fractions: Sequence[float], seed: int) -> Split:
    """Returns the split of `headword`. It depends on no other word, so edits to the dictionary do not change it."""
    position = hash_to_unit_interval(normalize_word(headword), seed) * sum(fractions)
    return next(split for split, bound in zip(SPLITS, accumulate(fractions), strict=True) if position < bound)


def split_by_headword[Sense: (DefinedUsage, EmbeddedGloss)](
    items: Sequence[Sense], fractions: Sequence[float], seed: int, ledger: Ledger, official_splits: bool = False
) -> dict[Split, list[Sense]]:
    """Returns the items by split. Declared splits are kept, and other headwords are assigned by hash.

    A headword that is declared in several splits stays in the last of train, validation and test, and `ledger` counts
    its other rows. With `official_splits`, it stays in all of them.
    """
    declared_splits = {
        normalize_word(item.headword): split for split in SPLITS for item in items if item.split == split
    }
    assign = make_split_assigner(fractions, seed, set(declared_splits.values()))
    splits: dict[Split, list[Sense]] = {split: [] for split in SPLITS}
    for item in items:
        declared_split = declared_splits.get(normalize_word(item.headword))
        if official_splits and item.split:
            splits[assign(item.headword, item.split)].append(item)
        elif item.split not in (None, declared_split):
            ledger.drop(f"{item.split} rows whose headword is also in {declared_split}")
        else:
            splits[assign(item.headword, declared_split)].append(item)
    return splits


def split_pairs(
    pairs: Sequence[UsagePair],
    fractions: Sequence[float],
    seed: int,
    language: str | None = None,
    test_fold: int | None = None,
) -> dict[Split, list[UsagePair]]:
    """Returns the pairs by split. Declared folds and splits are kept, and other pairs go by their first lemma."""
    _check_folds(pairs, test_fold)
    declared_splits: list[Split | None] = [
        pair.split if pair.fold is None else "test" if pair.fold == test_fold else "train" for pair in pairs
    ]
    assign = make_split_assigner(fractions, seed, set(declared_splits))
    splits: dict[Split, list[UsagePair]] = {split: [] for split in SPLITS}
    for pair, declared_split in zip(pairs, declared_splits, strict=True):
        splits[assign(get_lemma(pair.first, language), declared_split)].append(pair)
    return splits


def _check_folds(pairs: Sequence[UsagePair], test_fold: int | None) -> None:
    folds = sorted({pair.fold for pair in pairs if pair.fold is not None})
    if not folds:
        if test_fold is not None:
            raise InputError("The data has no folds. Add a fold column, or leave datamodule.fold out.")
    elif test_fold not in folds:
        raise InputError(f"The data has the folds {folds}. Choose the one to test on with datamodule.fold.")
    elif unassigned_pair := next((pair for pair in pairs if pair.fold is None and pair.split in (None, "test")), None):
        raise InputError(
            f"The pair with {unassigned_pair.first.to_marked_text()!r} has no fold. "
            "Give it one, or the split train or validation."
        )


def check_fractions(fractions: Sequence[float]) -> None:
    """Raises `InputError` unless `fractions` has a positive number for each split."""
    if len(fractions) != len(SPLITS) or min(fractions) <= 0:
        raise InputError(f"datamodule.fractions is {fractions}: give three fractions above 0, as in [0.8,0.1,0.1].")


def make_split_assigner(
    fractions: Sequence[float], seed: int, declared_splits: Collection[Split | None]
) -> Callable[[str, Split | None], Split]:
    """Returns a function from a word and its declared split, if any, to its split.

    A held-out split that is not among `declared_splits` is drawn from the rows that are declared as training rows.
    """
    check_fractions(fractions)
    training_fractions = [
        fraction * (split == "train" or split not in declared_splits)
        for split, fraction in zip(SPLITS, fractions, strict=True)
    ]

    def assign(word: str, declared_split: Split | None) -> Split:
        return (
            assign_split(word, training_fractions, seed)
            if declared_split == "train"
            else declared_split or assign_split(word, fractions, seed)
        )

    return assign


def require_rows(splits: Mapping[Split, Sized], declared: bool, required_splits: Sequence[Split] = SPLITS) -> None:
    """Raises `InputError` if one of `required_splits` is empty. `declared` selects the advice."""
    for split in required_splits:
        if not len(splits[split]):
            remedy = (
                f"The data declares its own splits: give it {split} rows, or point data.path at a copy that has them."
                if declared
                else "Use more words, other datamodule.fractions or another datamodule.split_seed."
            )
            total = sum(map(len, splits.values()))
            raise InputError(f"The {split} split is empty ({total:,} usable rows in all). {remedy}")


def sort_and_subsample[Item](
    splits: Mapping[Split, list[Item]],
    key: Callable[[Item], Any],
    limit: int | None,
    seed: int,
    ledger: Ledger,
    setting: str = "limit",
) -> dict[Split, list[Item]]:
    """Returns the splits sorted, so that the order of rows changes no result. Test items keep their order.

    Args:
        splits: The items of each split.
        key: The sort key.
        limit: The size of a random sample of each split. None keeps all items.
        seed: Seeds the samples.
        ledger: Counts the items that the samples omit.
        setting: The name of `limit` in the `datamodule` section.
    """
    sorted_splits = {}
    for split, items in splits.items():
        if limit and len(items) > limit:
            ledger.drop(f"beyond datamodule.{setting}", len(items) - limit)
            indices = sorted(range(len(items)), key=lambda index: key(items[index]))
            items = [items[index] for index in sorted(random.Random(seed).sample(indices, limit))]
        sorted_splits[split] = items if split == "test" else sorted(items, key=key)
    return sorted_splits
