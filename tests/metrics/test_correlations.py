import numpy as np
import pytest
from scipy import stats

from lexsem.metrics.correlations import (
    compute_harmonic_correlation,
    compute_pearson,
    compute_spearman,
    compute_uncentered_pearson,
)


def test_correlations_match_scipy_with_ties():
    x, noise = np.random.default_rng(0).integers(5, size=(2, 50)).astype(float)
    expected = [stats.pearsonr(x, x + noise).statistic, stats.spearmanr(x, x + noise).statistic]
    assert [compute_pearson(x, x + noise), compute_spearman(x, x + noise)] == pytest.approx(expected)
    assert compute_harmonic_correlation(x, x + noise) == pytest.approx(stats.hmean(expected))


def test_uncentered_pearson_is_sensitive_to_sign():
    assert compute_uncentered_pearson(np.array([3.0, 4.0]), np.array([-4.0, -3.0])) == pytest.approx(-24 / 25)


def test_spearman_is_nan_for_constant_input():
    assert np.isnan(compute_spearman(np.ones(3), np.arange(3.0)))
