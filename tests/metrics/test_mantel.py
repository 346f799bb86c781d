import numpy as np
import pytest
from scipy.spatial.distance import pdist, squareform
from scipy.stats import kstest
from skbio.stats.distance import DistanceMatrix
from skbio.stats.distance import mantel as skbio_mantel

from lexsem.metrics.mantel import _sum_permuted_products, mantel


def sample_matrices(rng, size, dependence):
    points = rng.normal(size=(size, 3))
    return squareform(pdist(points)), squareform(pdist(dependence * points + rng.normal(size=(size, 3))).round())


@pytest.mark.parametrize("method", ["pearson", "spearman"])
@pytest.mark.parametrize("size", [5, 37, 300])
def test_mantel_matches_scikit_bio_for_each_pair(method, size):
    rng = np.random.default_rng(size)
    (a, b), (c, d) = sample_matrices(rng, size, 0.4), sample_matrices(rng, size, 0)
    result = mantel([a, c], [b, d, -a], method, 499)
    for (row, column), r in np.ndenumerate(result.r):
        pair = DistanceMatrix([a, c][row]), DistanceMatrix([b, d, -a][column])
        expected, p, _ = skbio_mantel(*pair, method, 499, seed=0)
        assert r == pytest.approx(expected, abs=1e-6)
        assert result.p[row, column] == pytest.approx(p, abs=0.1)


@pytest.mark.parametrize("size", [7, 290])
def test_permutation_applies_to_rows_and_columns(size):
    rng = np.random.default_rng(0)
    first, second = (matrix.astype(np.float32) for matrix in sample_matrices(rng, size, 1))
    orders = np.array([rng.permutation(size) for _ in range(3)])
    expected = [np.triu(first[np.ix_(order, order)] * second).sum() for order in orders]
    assert _sum_permuted_products([first], [second], orders).ravel() == pytest.approx(expected, rel=1e-5)


def test_mantel_p_is_uniform_under_null_hypothesis():
    rng = np.random.default_rng(0)
    results = [
        mantel(*([matrix] for matrix in sample_matrices(rng, 20, 0)), permutations=199, seed=seed)
        for seed in range(400)
    ]
    assert kstest([result.p.item() for result in results], "uniform").pvalue > 0.05


def test_mantel_interval_has_95_percent_coverage():
    rng = np.random.default_rng(0)
    results = [mantel(*([matrix] for matrix in sample_matrices(rng, 150, 1)), permutations=0) for _ in range(300)]
    true_r = np.mean([result.r for result in results])
    assert 0.91 < np.mean([abs(result.r - true_r) < result.margin for result in results]) < 0.99


def test_mantel_is_nan_only_for_constant_matrix():
    first, second = sample_matrices(np.random.default_rng(0), 10, 1)
    result = mantel([first], [0.1 - 0.1 * np.eye(10), second], permutations=19)
    assert np.isnan(result.r).tolist() == np.isnan(result.p).tolist() == [[True, False]]
