import json
from dataclasses import replace

import numpy as np
import pytest

from lexsem import InputError
from lexsem.evaluation.reverse import ReverseEvaluator
from lexsem.records import EmbeddedGloss
from lexsem.splits.gloss_vectors import GlossVectorSplitConfig

# Each gloss is the vector that `ParsingModel` predicts for it.
ROWS = [
    ("north", "1 5", [0, 2], "train"),
    ("south", "0 -5", [0, -3], "validation"),
    ("east", "2 0", [1, 0], "test"),
    ("west", "4 3", [-1, 0], "test"),
]
RECORDS = [
    EmbeddedGloss(word, gloss, {"sgns": np.float32(vector)}, word, split=split) for word, gloss, vector, split in ROWS
]


class ParsingModel:
    dimension = 2

    def predict(self, descriptions):
        return np.float32([description.split() for description in descriptions])


def test_score_predictions_matches_worked_values_without_a_model():
    splits = GlossVectorSplitConfig().split_records(RECORDS)
    result = ReverseEvaluator().score_predictions(list(np.float32([[2, 0], [4, 3]])), splits)
    metrics = result.get_metrics()
    assert metrics["score"] == metrics["rank"] == (0 + 1 / 2) / 2
    assert metrics["cosine"] == pytest.approx((1 - 0.8) / 2)
    assert (metrics["mse"], metrics["mse_mean_vector"]) == ((1 + 34) / 4, 2.5)
    assert [row["position"] for row in result.predictions] == [1, 4]
    assert result.predictions[1]["prediction"] == ["east", "north", "south", "west"]


def test_evaluate_scores_the_validation_split_if_test_items_have_no_vectors(tmp_path):
    records = [replace(item, word=None, vectors={}) if item.split == "test" else item for item in RECORDS]
    splits = GlossVectorSplitConfig().split_records(records)
    result = ReverseEvaluator(submission=True).evaluate(ParsingModel(), splits)
    assert result.figures[0].label == "Rank, on validation data"
    assert (result.get_metrics()["cosine"], result.get_metrics()["mse"]) == (1, 2)
    assert [row["id"] for row in result.predictions] == ["east", "west"]
    result.files["submission.json"](tmp_path / "submission.json")
    submission = json.loads((tmp_path / "submission.json").read_bytes())
    assert submission == [{"id": "east", "sgns": [2, 0]}, {"id": "west", "sgns": [4, 3]}]


def test_predict_rejects_a_model_of_another_dimension():
    model = ParsingModel()
    model.dimension = 3
    with pytest.raises(InputError, match="size 3, but the data has sgns of size 2"):
        ReverseEvaluator().predict(model, GlossVectorSplitConfig().split_records(RECORDS))
