import random

import numpy as np
import pytest
from sklearn.linear_model import LinearRegression

from lexsem.corpora.artificial import ArtificialLanguages, Factors, generate_messages
from lexsem.studies.topography.artificial import measure_artificial_topography


@pytest.mark.parametrize(
    ("factors", "length", "symbols"),
    [((1, 1, 0, 1), 5, 10), ((3, 1, 0, 1), 3, 8 + 4), ((5, 1, 2, 1), 3, 32 + 2), ((1, 2, 0, 3), 5, 20)],
)
def test_language_has_expected_length_and_symbol_count(factors, length, symbols):
    messages = [message for _, message in generate_messages(Factors(*factors), random.Random(0))]
    assert {len(message) for message in messages} == {length}
    assert len({symbol for message in messages for symbol in message}) == symbols


def test_paraphrases_require_synonyms():
    sizes = [len(generate_messages(Factors(1, synonyms, 0, 3), random.Random(0))) for synonyms in (1, 3)]
    assert sizes[0] == 32 < 90 < sizes[1] <= 96


@pytest.mark.parametrize(("symbol_order", "is_shared"), [("fixed", True), ("per_meaning", False)])
def test_paraphrases_share_the_symbol_order_of_their_meaning(symbol_order, is_shared):
    messages = generate_messages(Factors(1, 3, 0, 3), random.Random(0), symbol_order)
    orders = {(meaning, tuple(symbol[0] for symbol in message)) for meaning, message in messages}
    assert len(orders) == 32
    assert (len({order for _, order in orders}) == 1) == is_shared


def test_default_coefficients_match_table_3_1():
    published = [0.403, -0.017, -0.058, -0.114, -0.197, -0.097, -0.138, -0.099, -0.127, -0.146, 0.032, 0.041]
    result = measure_artificial_topography(ArtificialLanguages().read(), permutations=20)
    assert [metric.estimate.value for metric in result.figures] == pytest.approx(published, abs=0.01)


def test_regression_matches_scikit_learn_and_table_3_1():
    result = measure_artificial_topography(ArtificialLanguages(runs=2, symbol_order="fixed").read(), permutations=20)
    metrics = result.get_metrics()
    for factor, levels in (("holisticity", "2345"), ("synonyms", "23"), ("ungrounded", "123")):
        weights = [0, *(metrics[f"{factor}_{level}"] for level in levels)]
        assert weights == sorted(weights, reverse=True)
    assert (result.predictions[0]["r"], abs(metrics["r_random_fixed"]) < 0.1) == (pytest.approx(1), True)

    rows = [row for row in result.predictions if "baseline" not in row and row["r"] is not None]
    terms = [metric.key.split("_") for metric in result.figures[1:]]
    design = np.array([[row[factor] == int(level) for factor, level in terms] for row in rows], float)
    fit = LinearRegression().fit(design, [row["r"] for row in rows])
    assert [metric.estimate.value for metric in result.figures] == pytest.approx([fit.intercept_, *fit.coef_])

    # The ratios of standard errors depend only on the design, so these are the thesis's.
    errors = {metric.key: metric.estimate.high - metric.estimate.value for metric in result.figures}
    ratios = [1577 * errors[key] / errors["holisticity_2"] for key in ("intercept", "holisticity_5", "synonyms_2")]
    assert ratios == pytest.approx([1936, 1734, 1748], abs=1)
