import pickle

import pytest

from lexsem import Encoder, Usage
from lexsem.evaluation.probes import ProbeEvaluator, ProbePrediction, TrainingSummary
from lexsem.models.probes.config import ProbeModuleConfig
from lexsem.records import AnnotatedUsage
from lexsem.splits.probes import ProbeSplitConfig

ROWS = [
    ("the [[bank]]", "money", "train"),
    ("la [[bank]]", "money", "train"),
    ("river [[bank]]", "river", "train"),
    ("un [[bank]]", "money", "validation"),
    ("[[bank]] is", "money", "test"),
    ("the river [[bank]]", "river", "test"),
    ("near the [[bank]]", "river", "test"),
    ("ice [[bank]]", "river", "test"),
]


@pytest.fixture(scope="module")
def splits(tiny_model):
    records = [AnnotatedUsage(Usage.from_marks(text), label=label, split=split) for text, label, split in ROWS]
    return ProbeSplitConfig(encoder=Encoder(tiny_model()), views=[0, 1], by_lemma=True).split_records(records)


def test_score_predictions_reports_the_view_that_is_best_on_validation_data(splits):
    summary = TrainingSummary(ProbeModuleConfig().build_processor(splits).classes, [0.2, 0.9])
    labels_by_token = [["money", "money"], ["river", "money"], ["river", "river"], ["river", "river"]]
    predictions = [ProbePrediction({"probe": labels, "control": ["", ""]}, summary) for labels in labels_by_token]
    result = ProbeEvaluator().score_predictions(predictions, splits)
    metrics = result.get_metrics()
    assert (metrics["accuracy_layer_0"], metrics["accuracy_layer_1"], metrics["score"]) == (1, 0.75, 0.75)
    assert (metrics["accuracy_majority"], metrics["accuracy_control"], metrics["selectivity"]) == (0.25, 0, 0.75)
    assert [row["prediction"] for row in result.predictions] == ["money", "money", "river", "river"]


def test_predict_items_is_independent_of_the_shard(splits):
    config, evaluator = ProbeModuleConfig(), ProbeEvaluator(neighbours=1)
    model = config.build_module(splits, config.build_processor(splits)).model
    model.output_weight.data.normal_()
    expected = [prediction.labels for prediction in evaluator.predict(model, splits)]
    assert list(expected[0]) == ["probe", "neighbours", "control"]
    for rank in (0, 1):
        shard = pickle.loads(pickle.dumps(evaluator.predict_items(model, splits, range(rank, 4, 2))))
        assert [prediction.labels for prediction in shard] == expected[rank::2]
