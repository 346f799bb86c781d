import numpy as np
import pytest

from lexsem.metrics.effects import compute_cohens_d, compute_common_language_effect, compute_moments


def test_cohens_d_matches_worked_example():
    sums = [compute_moments(np.array(sample)).sum(axis=0) for sample in ([1, 3], [2, 4, 6])]
    assert compute_cohens_d(np.concatenate(sums)) == pytest.approx((2 - 4) / ((2 + 8) / 3) ** 0.5)


def test_common_language_effect_counts_ties_as_half():
    values, first_group_mask = np.array([2, 5, 1, 2, 6]), np.array([True, True, False, False, False])
    assert compute_common_language_effect(values, first_group_mask) == pytest.approx((1.5 + 2) / 6)
    assert np.isnan(compute_common_language_effect(values, np.ones(5, bool)))
