import pytest
from scipy import stats

from lexsem import InputError
from lexsem.studies.cosimlex import evaluate_cosimlex

COSINES, RATINGS = [0.1, 0.4, 0.2, 0.6], [1, 5, 4, 7]


def test_cosimlex_scores_both_subtasks_at_second_to_last_layer(make_encoder_and_pairs):
    encoder, pairs = make_encoder_and_pairs([[0.5, cosine, 0.5] for cosine in COSINES], RATINGS, ids=list("aabb"))
    metrics = evaluate_cosimlex(encoder, pairs).get_metrics()
    assert metrics["score"] == pytest.approx((0.3 * 4 + 0.4 * 3) / (0.5 * 5))
    assert metrics["subtask_2"] == pytest.approx(stats.hmean([stats.pearsonr(COSINES, RATINGS)[0], 1]))


def test_cosimlex_rejects_nonconsecutive_contexts(make_encoder_and_pairs):
    with pytest.raises(InputError, match="two consecutive rows"):
        evaluate_cosimlex(*make_encoder_and_pairs([[cosine] for cosine in COSINES], RATINGS, ids=list("abab")))
