from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from lexsem.metrics.significance import SeedResults, adjust_holm, compare_settings

ITEM_COUNT = 100
# [items, resamples]. The product of a run's item scores with it is the mean on each resample.
WEIGHTS = np.random.default_rng(0).multinomial(ITEM_COUNT, [1 / ITEM_COUNT] * ITEM_COUNT, 1000).T / ITEM_COUNT


def summarize_scores(scores):
    """`scores` is [seeds, items]."""
    return SeedResults(scores.mean(axis=1), scores @ WEIGHTS)


def sample_scores(rng, seed_count, item_sd, seed_sd, noise_sd):
    """Returns [seeds, items] with an expected mean of 0: an effect of each item, one of each seed, and noise."""
    return (
        rng.normal(0, item_sd, ITEM_COUNT)
        + rng.normal(0, seed_sd, (seed_count, 1))
        + rng.normal(0, noise_sd, (seed_count, ITEM_COUNT))
    )


@pytest.mark.parametrize(("first", "second"), [([1, 2, 4], [4, 6, 9]), ([1, 1.1], [0, 2, 3, 5, 6])])
def test_compare_settings_matches_welch_test_if_only_seeds_vary(first, second):
    item_scores = np.random.default_rng(1).normal(0, 50, ITEM_COUNT)
    result = compare_settings(*(summarize_scores(np.add.outer(seeds, item_scores)) for seeds in (first, second)))
    expected = stats.ttest_ind(second, first, equal_var=False)
    assert result.p == pytest.approx(expected.pvalue, abs=0.003)
    assert (result.low, result.high) == pytest.approx(tuple(expected.confidence_interval()), abs=0.05)


def test_compare_settings_matches_paired_t_test_if_only_items_vary():
    rng = np.random.default_rng(0)
    first = rng.normal(0, 50, ITEM_COUNT)
    second = first + rng.normal(0.25, 1, ITEM_COUNT)
    result = compare_settings(*(summarize_scores(np.tile(scores, (3, 1))) for scores in (first, second)))
    expected = stats.ttest_rel(second, first)
    assert result.p == pytest.approx(expected.pvalue, abs=0.02)
    assert (result.low, result.high) == pytest.approx(tuple(expected.confidence_interval()), abs=0.025)


def test_compare_settings_adds_the_variances_of_items_and_seeds():
    rng = np.random.default_rng(0)
    first, second = (sample_scores(rng, 40, item_sd=1, seed_sd=0.6, noise_sd=0) for _ in range(2))
    item_variance = stats.sem(second.mean(axis=0) - first.mean(axis=0)) ** 2
    seed_variance = sum(stats.sem(scores.mean(axis=1)) ** 2 for scores in (first, second))
    result = compare_settings(summarize_scores(first), summarize_scores(second))
    assert result.high - result.low == pytest.approx(2 * 1.96 * (item_variance + seed_variance) ** 0.5, rel=0.07)


@pytest.mark.parametrize(
    ("item_sd", "seed_sd", "noise_sd", "min_rate"),
    [(1, 0, 0, 0.025), (0, 1, 0, 0.015), (1, 0.2, 1, 0.015), (0, 0, 1, 0)],
    ids=["items", "seeds", "all", "noise"],
)
def test_compare_settings_controls_false_positive_rate_with_three_seeds(item_sd, seed_sd, noise_sd, min_rate):
    rng = np.random.default_rng(0)
    p_values = [
        compare_settings(*(summarize_scores(sample_scores(rng, 3, item_sd, seed_sd, noise_sd)) for _ in range(2))).p
        for _ in range(400)
    ]
    # The upper bound is the nominal rate plus two standard errors of the simulation.
    assert min_rate <= np.mean(np.array(p_values) <= 0.05) <= 0.072


def test_compare_settings_returns_none_without_finite_replicates():
    results = SeedResults(np.ones(1), np.full((1, 5), np.nan))
    assert compare_settings(results, results) is None


@given(st.lists(st.floats(0, 1), max_size=6))
def test_adjust_holm_matches_closed_testing_with_bonferroni(p_values):
    indices = range(len(p_values))
    subsets = [subset for size in indices for subset in combinations(indices, size + 1)]
    subset_p_values = {subset: min(1, len(subset) * min(p_values[index] for index in subset)) for subset in subsets}
    expected = [max(p for subset, p in subset_p_values.items() if index in subset) for index in indices]
    assert adjust_holm(p_values).tolist() == pytest.approx(expected)
