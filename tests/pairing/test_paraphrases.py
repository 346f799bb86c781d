from dataclasses import replace

import pytest

from lexsem import InputError
from lexsem.corpora.ledger import Ledger
from lexsem.pairing.paraphrases import build_paraphrase_pairs
from lexsem.records import Usage, UsagePair

FILLER = " the" * 6 + " of" * 4


def create_pair(first, second, label=1):
    return UsagePair(Usage.whole(first + FILLER), Usage.whole(second + FILLER), label)


def format_pairs(pairs):
    return [
        (*(usage.to_marked_text().removesuffix(FILLER) for usage in (pair.first, pair.second)), pair.label)
        for pair in pairs
    ]


def test_shared_lemma_gives_positive_and_negative():
    ledger = Ledger()
    rows = [
        create_pair("steep banks", "high bank"),
        create_pair("my bank", "rain", 0),
        create_pair("hello", "hi"),
        create_pair("ice", "ice cube"),
    ]
    pairs = build_paraphrase_pairs(rows, ledger, "en")
    assert format_pairs(pairs) == [("steep [[banks]]", "high [[bank]]", 1), ("steep [[banks]]", "my [[bank]]", 0)]
    assert ledger.dropped.total() == 2
    assert pairs == build_paraphrase_pairs(rows[::-1], Ledger(), "en")


def test_transitive_paraphrase_is_not_a_negative():
    assert (
        build_paraphrase_pairs(
            [create_pair("steep bank", "high bank"), create_pair("high bank", "tall bank")], Ledger()
        )
        == []
    )


def test_count_keeps_the_classes_balanced():
    ledger = Ledger()
    rows = [create_pair(f"bank a{number}", f"bank b{number}") for number in range(9)]
    rows += [create_pair(f"c{number}", f"d{number}", 0) for number in range(9)]
    assert [pair.label for pair in build_paraphrase_pairs(rows, ledger, count=5)] == [1, 0, 1, 0]
    assert ledger.dropped == {"beyond data.pairing.count": 7}


def test_negative_requires_the_same_spelling():
    rows = [create_pair("steep bank", "high bank"), create_pair("my banks", "rain", 0)]
    assert build_paraphrase_pairs(rows, Ledger(), "en") == []


def test_pairs_are_built_within_a_declared_split():
    rows = [
        replace(create_pair(f"bank {split}{number}", f"bank {split}{number}x"), split=split)
        for split in ("train", "test")
        for number in range(4)
    ]
    rows += [create_pair(f"c{number}", f"d{number}", 0) for number in range(9)]
    pairs = build_paraphrase_pairs(rows, Ledger())
    assert len(pairs) == 16
    assert all(pair.split in pair.first.text and pair.split in pair.second.text for pair in pairs)


def test_graded_labels_are_rejected():
    with pytest.raises(InputError, match="has 4"):
        build_paraphrase_pairs([create_pair("a", "b", 1), create_pair("c", "d", 4)], Ledger())
