import json

import numpy as np
import pytest

from lexsem import InputError
from lexsem.records import EmbeddedGloss
from lexsem.studies.codwoe import score_submission

TARGETS = [[1, 0], [0, 1], [0, 1], [-1, 0]]
REFERENCE = [
    EmbeddedGloss(f"en.trial.{index}", f"gloss number {index} here", {"sgns": np.float32(vector)}, word)
    for index, (vector, word) in enumerate(zip(TARGETS, "abbc", strict=True))
]


@pytest.fixture
def score_answers(tmp_path):
    """Returns a function that writes answers to a submission file, in reverse order, and scores that file."""

    def write_and_score(answers, **options):
        items = [{"id": f"en.trial.{index}", **answer} for index, answer in enumerate(answers)]
        (tmp_path / "submission.json").write_text(json.dumps(items[::-1]))
        return score_submission(REFERENCE, tmp_path / "submission.json", mover_model=None, **options)

    return write_and_score


def test_score_submission_matches_worked_vector_metrics(score_answers):
    metrics = score_answers([{"sgns": vector} for vector in ([2, 0], [0, 1], [4, 3], [4, 3])]).get_metrics()
    assert metrics["rank_sgns"] == pytest.approx((0 + 0 + 1 + 3) / 16)
    assert metrics["score"] == metrics["rank_official_sgns"] == pytest.approx((1 + 2 + 3 + 4) / 16)
    assert metrics["cosine_sgns"] == pytest.approx((1 + 1 + 0.6 - 0.8) / 4)
    assert metrics["mse_sgns"] == pytest.approx((1 + 0 + 20 + 34) / 8)


def test_score_submission_matches_glosses_by_id(score_answers):
    result = score_answers([{"gloss": f"gloss number {index} here"} for index in (0, 2, 1, 3)])
    assert [row["sense_bleu"] == 1 for row in result.predictions] == [True, False, False, True]
    assert result.get_metrics()["lemma_bleu"] == 1


@pytest.mark.parametrize(
    ("answers", "message"),
    [
        ([{"gloss": "x"}] * 3, "lacks 1 of the reference's ids"),
        ([{"gloss": "x"}] * 5, "reference lacks 1 of the submission's ids"),
        ([{"char": [1, 2]}] * 4, "no char vectors"),
        ([{"sgns": [1, 2, 3]}] * 4, "no sgns vectors of size 3"),
        ([{"gloss": "x", "sgns": [1, 2]}] * 4, "both glosses and vectors"),
    ],
)
def test_score_submission_rejects_a_mismatch_with_the_reference(score_answers, answers, message):
    with pytest.raises(InputError, match=message):
        score_answers(answers)


def test_score_submission_accepts_missing_items_with_partial(score_answers):
    metrics = score_answers([{"sgns": [1, 0]}], partial=True).get_metrics()
    assert (metrics["test_items"], metrics["cosine_sgns"]) == (1, 1)
