from itertools import permutations

import numpy as np
import pytest
from sklearn.linear_model import LinearRegression

from lexsem.metrics.dominance import compute_dominance


def test_dominance_of_uncorrelated_predictors_equals_their_r2():
    a, b, noise = np.array([[1, 1, -1, -1], [1, -1, 1, -1], [1, -1, -1, 1.0]])
    assert compute_dominance({"a": a, "b": b}, 3 * a + 2 * b + noise) == pytest.approx({"a": 9 / 14, "b": 4 / 14})


def test_dominance_averages_increments_over_all_orders():
    rng = np.random.default_rng(0)
    data = rng.normal(size=(50, 5)) @ rng.normal(size=(5, 5))
    predictors, outcome = {"a": data[:, 0], "b": data[:, 1:3], "c": data[:, 3]}, data[:, 4]

    def compute_r2(names):
        design_matrix = np.column_stack([np.zeros(50), *map(predictors.get, names)])
        return LinearRegression().fit(design_matrix, outcome).score(design_matrix, outcome)

    def list_increments(name):
        prefixes = (order[: order.index(name)] for order in permutations("abc"))
        return [compute_r2((*prefix, name)) - compute_r2(prefix) for prefix in prefixes]

    assert compute_dominance(predictors, outcome) == pytest.approx(
        {name: np.mean(list_increments(name)) for name in "abc"}
    )
