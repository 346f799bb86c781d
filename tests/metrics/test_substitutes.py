import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexsem.metrics.substitutes import compute_gap, rank_words

GOLD = {"sack": 5, "dismiss": 1}


@pytest.mark.parametrize(
    ("ranking", "expected"),
    [
        ("sack dismiss x y", 1),
        ("sack x dismiss y", 0.875),
        ("dismiss sack x y", 0.5),
        ("x dismiss y sack", 0.25),
        ("x y dismiss sack", 0.229),
    ],
)
def test_gap_matches_gari_soler_table_3_4(ranking, expected):
    assert compute_gap(ranking.split(), GOLD) == pytest.approx(expected, abs=5e-4)


@given(st.lists(st.integers(1, 9), min_size=1, max_size=6), st.randoms())
def test_gap_is_maximal_for_gold_order(weights, rng):
    gold = {f"w{index}": weight for index, weight in enumerate(weights)}
    assert compute_gap(sorted(gold, key=gold.get, reverse=True), gold) == pytest.approx(1)
    assert 0 < compute_gap(rng.sample([*gold, "other"], len(gold) + 1), gold) <= 1 + 1e-9


def test_rank_words_is_stable_and_sorts_nan_last():
    assert rank_words("abcd", np.array([np.nan, 1, 2, 1])) == list("cbda")
