import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import accuracy_score, precision_recall_fscore_support

from lexsem.metrics.classification import compute_accuracy, compute_f1, compute_precision, compute_recall


@given(st.lists(st.tuples(st.integers(0, 2), st.integers(0, 2)), min_size=1))
def test_classification_metrics_match_scikit_learn(rows):
    predicted, gold = np.array(rows).T
    expected = precision_recall_fscore_support(gold, predicted, labels=[1], average="macro", zero_division=0)[:3]
    scores = [metric(predicted, gold) for metric in (compute_precision, compute_recall, compute_f1)]
    assert scores == pytest.approx(expected)
    assert compute_accuracy(predicted, gold) == accuracy_score(gold, predicted)
