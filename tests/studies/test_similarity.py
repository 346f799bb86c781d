import numpy as np
import pytest

from lexsem import InputError
from lexsem.studies.similarity import evaluate_graded_similarity


def test_similarity_scores_every_layer_and_reports_coverage(make_encoder_and_pairs):
    cosines = [[0.4, 0.1], [0.3, 0.3], [0.2, 0.2], [0.1, 0.4], [np.nan, np.nan]]
    result = evaluate_graded_similarity(*make_encoder_and_pairs(cosines, [1, 2, 3, 4, 5]), last_layers=1)
    expected = {
        "score": 0.8,
        "spearman_layer_0": -1,
        "spearman_layer_1": 0.8,
        "coverage": 0.8,
        "test_items": 5,
    }
    assert {key: result.get_metrics()[key] for key in expected} == pytest.approx(expected)
    assert [row["prediction"] for row in result.predictions] == [0.1, 0.3, 0.2, 0.4, None]


def test_similarity_averages_vectors_before_cosine(make_encoder_and_pairs):
    result = evaluate_graded_similarity(*make_encoder_and_pairs([[1, 0], [1, 1]], [1, 2]))
    assert result.predictions[0]["prediction"] == pytest.approx(0.5**0.5)


def test_similarity_selects_layer_on_validation_pairs(make_encoder_and_pairs):
    cosines = [[0.1, 0.2], [0.2, 0.1], [0.2, 0.1], [0.1, 0.2]]
    encoder, pairs = make_encoder_and_pairs(cosines, [1, 2, 1, 2], ["validation"] * 2 + ["test"] * 2)
    metrics = evaluate_graded_similarity(encoder, pairs).get_metrics()
    assert (metrics["spearman_chosen"], metrics["spearman_best"]) == pytest.approx((-1, 1))


def test_similarity_rejects_pairs_without_any_vector(make_encoder_and_pairs):
    with pytest.raises(InputError, match="none of the pairs"):
        evaluate_graded_similarity(*make_encoder_and_pairs([[np.nan]] * 2, [1, 2]))
