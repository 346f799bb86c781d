import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from scipy.stats import kendalltau, spearmanr

from lexsem.metrics.orderings import compute_ordering_sums, compute_weighted_mean


def compute_metrics(scores, gold, tie=0.0):
    [metric_sums] = compute_ordering_sums(np.array(scores, float)[:, None], np.array(gold), tie)
    return list(map(compute_weighted_mean, metric_sums))


@given(st.lists(st.tuples(st.integers(0, 4), st.integers(0, 4)), min_size=3, max_size=7))
def test_tau_and_rho_match_scipy_with_ties(rows):
    scores, gold = zip(*rows, strict=True)
    assume(len(set(scores)) > 1 and len(set(gold)) > 1)
    assert compute_metrics(scores, gold)[1:] == pytest.approx([kendalltau(scores, gold)[0], spearmanr(scores, gold)[0]])


def test_pairwise_accuracy_requires_predicted_ties():
    assert compute_metrics([0.1, 0.5, 0.505], [0, 1, 1])[0] == 2 / 3
    assert compute_metrics([0.1, 0.5, 0.505], [0, 1, 1], tie=0.01)[0] == 1


def test_ordering_metrics_handle_constant_scores_and_two_words():
    assert compute_metrics([1, 1, 1], [0, 1, 2]) == [0, 0, 0]
    assert np.isnan(compute_metrics([0, 1], [0, 1])[2])
