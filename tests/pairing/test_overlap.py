from collections import Counter

from hypothesis import given
from hypothesis import strategies as st

from lexsem.corpora.ledger import Ledger
from lexsem.pairing.overlap import build_overlap_pairs
from lexsem.records import AnnotatedUsage, Usage


def create_usage(number, substitutes, word="bank", pos="NN"):
    return AnnotatedUsage(Usage.from_marks(f"{number} [[{word}]]"), pos, tuple(substitutes))


def test_overlap_pairs_match_worked_example():
    ledger = Ledger()
    items = [
        create_usage(0, "abcd"),
        create_usage(1, "ABxy", pos="NNS"),
        create_usage(2, "cdefg"),
        create_usage(3, "abcd", pos="VB"),
        create_usage(4, ""),
    ]
    pairs = build_overlap_pairs(items, ledger)
    # 0 and 2 share two of five: too many for label 0, and too few for label 1.
    assert [({pair.first.text[0], pair.second.text[0]}, pair.label) for pair in pairs] == [
        ({"1", "2"}, 0),
        ({"0", "1"}, 1),
    ]
    assert ledger.dropped == {"usage in no pair": 2}


@given(st.lists(st.tuples(st.sets(st.sampled_from("abcdef")), st.sampled_from(["bank", "ice"]))), st.randoms())
def test_overlap_pairs_are_balanced_capped_and_order_invariant(rows, rng):
    items = [create_usage(number, sorted(substitutes), word) for number, (substitutes, word) in enumerate(rows)]
    pairs = build_overlap_pairs(items, Ledger(), pairs_per_word=6)
    assert pairs == build_overlap_pairs(rng.sample(items, len(items)), Ledger(), pairs_per_word=6)
    assert sum(pair.label for pair in pairs) == len(pairs) / 2
    assert all(pair.first.word == pair.second.word and pair.first != pair.second for pair in pairs)
    assert max(Counter(pair.first.word for pair in pairs).values(), default=0) <= 6
