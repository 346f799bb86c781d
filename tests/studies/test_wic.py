import numpy as np
import pytest

from lexsem import InputError
from lexsem.studies.wic import evaluate_word_in_context

LABELS = [0, 1] * 20
COSINES = [[0.5, 0.9 if label else 0.1] for label in LABELS]


@pytest.mark.parametrize("split", ["train", "validation"])
def test_wic_does_not_fit_test_labels(make_encoder_and_pairs, split):
    flipped = LABELS[:10] + [1 - label for label in LABELS[10:]]
    encoder, pairs = make_encoder_and_pairs(COSINES, flipped, [split] * 10 + ["test"] * 30)
    metrics = evaluate_word_in_context(encoder, pairs).get_metrics()
    assert (metrics["score"], metrics["accuracy_layer_0"], metrics["test_items"]) == (0, 0.5, 30)


def test_wic_selects_layer_on_validation_pairs(make_encoder_and_pairs):
    splits = ["train"] * 20 + ["validation"] * 10 + ["test"] * 10
    result = evaluate_word_in_context(*make_encoder_and_pairs(COSINES, LABELS, splits))
    assert result.figures[2].label == "Accuracy, layer 1, chosen on validation"


def test_wic_cross_validates_all_pairs_without_splits(make_encoder_and_pairs):
    result = evaluate_word_in_context(*make_encoder_and_pairs([*COSINES, [np.nan] * 2, [np.nan] * 2], [*LABELS, 0, 1]))
    assert "cross-validated" in result.figures[0].label
    assert [row["prediction"] for row in result.predictions[:40]] == LABELS
    assert (len(result.predictions), result.details["coverage"]) == (42, 40 / 42)


def test_wic_rejects_graded_labels(make_encoder_and_pairs):
    with pytest.raises(InputError, match="experiment=usim"):
        evaluate_word_in_context(*make_encoder_and_pairs(COSINES[:3], [0, 1, 2]))
