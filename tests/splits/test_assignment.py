from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexsem import InputError, Usage
from lexsem.corpora.ledger import Ledger
from lexsem.records import DefinedUsage, Entry, UsagePair
from lexsem.splits.assignment import assign_split, split_by_headword, split_pairs
from lexsem.splits.definitions import DefinitionSplitConfig

FRACTIONS = (0.8, 0.1, 0.1)


def create_item(word, split=None):
    return DefinedUsage(Usage.whole(word), "a gloss", split=split)


ITEMS = [create_item(f"{spelling}{number}") for number in range(60) for spelling in ("été", "Été", "e\u0301te\u0301")]


@given(st.permutations(ITEMS))
def test_splits_ignore_row_order_and_share_no_headword_in_any_spelling(shuffled):
    splits = split_by_headword(shuffled, FRACTIONS, 0, Ledger())
    assert {name: set(part) for name, part in splits.items()} == {
        name: set(part) for name, part in split_by_headword(ITEMS, FRACTIONS, 0, Ledger()).items()
    }
    numbers = [{member.usage.word.lstrip("éÉet\u0301") for member in part} for part in splits.values()]
    assert sum(map(len, numbers)) == 60


def test_assign_split_follows_fractions_and_seed():
    assigned = [[assign_split(f"w{number}", FRACTIONS, seed) for number in range(5000)] for seed in (0, 1)]
    assert Counter(assigned[0]) == pytest.approx({"train": 4000, "validation": 500, "test": 500}, abs=70)
    assert assigned[0] != assigned[1]


def test_declared_splits_are_followed_and_a_leak_is_dropped_and_counted():
    ledger = Ledger()
    items = [
        create_item("a", "train"),
        create_item("b", "validation"),
        create_item("c", "test"),
        create_item("C", "train"),
        create_item("b"),
    ]
    splits = split_by_headword(items, FRACTIONS, 0, ledger)
    assert [[member.usage.word for member in part] for part in splits.values()] == [["a"], ["b", "b"], ["c"]]
    assert ledger.dropped == {"train rows whose headword is also in test": 1}


def test_validation_is_drawn_from_training_where_the_data_declares_none():
    items = [create_item(f"w{number}", "train") for number in range(200)] + [create_item("last", "test")]
    train, validation, test = split_by_headword(items, FRACTIONS, 0, Ledger()).values()
    assert 10 < len(validation) < 40
    assert (len(train) + len(validation), len(test)) == (200, 1)


def test_empty_split_is_rejected():
    with pytest.raises(InputError, match=r"split is empty.*more words"):
        DefinitionSplitConfig().split_records([Entry("alone", "a gloss")]).require_splits()


def create_pair(first, second, **fields):
    return UsagePair(Usage.whole(first), Usage.whole(second), 1, **fields)


@pytest.mark.parametrize("seed", range(8))
def test_inflected_forms_get_the_same_split(seed):
    splits = split_pairs([create_pair("bank", "a"), create_pair("Banks", "b")], (1, 1, 1), seed, "en")
    assert sorted(map(len, splits.values())) == [0, 0, 2]


@pytest.mark.parametrize(
    ("folds", "test_fold", "message"),
    [((None, None), 1, "has no folds"), ((1, 2), 3, r"folds \[1, 2\]"), ((1, None), 1, "has no fold")],
)
def test_inconsistent_folds_are_rejected(folds, test_fold, message):
    with pytest.raises(InputError, match=message):
        split_pairs([create_pair("a", "b", fold=fold) for fold in folds], FRACTIONS, 0, test_fold=test_fold)
