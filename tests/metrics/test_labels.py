import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import f1_score

from lexsem.metrics.labels import compute_agreement, compute_macro_f1, estimate_metric


@given(st.lists(st.tuples(st.integers(0, 5), st.integers(0, 5)), min_size=1))
def test_compute_macro_f1_matches_scikit_learn(pairs):
    predicted, gold = np.array(pairs).T
    assert compute_macro_f1(predicted, gold) == pytest.approx(f1_score(gold, predicted, average="macro"))


def test_estimate_metric_brackets_macro_f1():
    predicted, gold = np.random.default_rng(0).integers(3, size=(2, 90))
    value, low, high = estimate_metric("f1", predicted, gold, list("abcdefghi") * 10)
    assert low < value == pytest.approx(compute_macro_f1(predicted, gold)) and value < high


def test_compute_agreement_averages_by_item_or_by_label():
    predictions = np.array([[0, 0, 0, 1], [0, 0, 0, 0]])
    assert compute_agreement(predictions).tolist() == [[1, 0.75], [0.75, 1]]
    assert compute_agreement(predictions, gold=predictions[0])[0, 1] == pytest.approx(0.5)
