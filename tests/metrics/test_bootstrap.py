import numpy as np
import pytest

from lexsem.metrics.bootstrap import bootstrap, bootstrap_mean

VALUES = np.random.default_rng(1).normal(size=400)


def test_bootstrap_matches_normal_interval_of_mean():
    value, low, high = bootstrap(np.mean, VALUES)
    margin = 1.96 * VALUES.std() / 20
    assert (value, low, high) == pytest.approx((VALUES.mean(), value - margin, value + margin), abs=0.01)


def test_bootstrap_mean_ignores_duplicates_within_groups():
    groups = [str(index) for index in range(400)]
    assert bootstrap_mean(np.tile(VALUES, 9), groups * 9) == pytest.approx(bootstrap_mean(VALUES, groups))
