import math
import pickle
from dataclasses import replace

import numpy as np
import pytest
import sacrebleu

from lexsem import InputError
from lexsem.evaluation.definitions import DefinitionEvaluator, DefinitionPrediction
from lexsem.evaluation.vector_definitions import VectorDefinitionEvaluator
from lexsem.records import EmbeddedGloss, Entry
from lexsem.splits.definitions import DefinitionSplitConfig
from lexsem.splits.gloss_vectors import GlossVectorSplitConfig

ENTRIES = [
    Entry("kitten", "a young cat", split="train"),
    Entry("puppy", "a young dog", split="train"),
    Entry("calf", "a young cow", split="validation"),
    Entry("kid", "a young goat", ("the kid bleats",), split="test"),
    Entry("pony", "a small horse", split="test"),
    Entry("piglet", "a young pig", split="test"),
]
GLOSSES = {entry.word: entry.gloss for entry in ENTRIES}


class Generator:
    """Has only the required capability."""

    language = "en"

    def define(self, usages):
        return ["a young goat"] * len(usages)


class ScoringGenerator(Generator):
    """Gives each of a gloss's 4 tokens the probability 1/2 for the correct headword, and 1/8 for any other."""

    def compute_surprisal(self, usages, glosses):
        is_correct = [GLOSSES[usage.headword] == gloss for usage, gloss in zip(usages, glosses, strict=True)]
        return 4 * np.log(np.where(is_correct, 2, 8)), np.full(len(glosses), 4)

    def embed_inputs(self, texts):
        return np.array([[text.count("k"), text.count("p")] for text in texts])


class VectorGenerator:
    """Defines the one-hot vector of each entry by its gloss, with the probabilities of `ScoringGenerator`."""

    def __init__(self):
        self.dimensions = {"sgns": len(ENTRIES)}

    def define(self, vectors):
        return [ENTRIES[index].gloss for index in vectors.argmax(axis=1)]

    def compute_surprisal(self, vectors, glosses):
        is_correct = np.array(self.define(vectors)) == glosses
        return 4 * np.log(np.where(is_correct, 2, 8)), np.full(len(glosses), 4)


@pytest.fixture
def splits():
    return DefinitionSplitConfig().split_records(ENTRIES, language="en")


def split_vectors(has_test_glosses=True):
    vectors = np.eye(len(ENTRIES), dtype=np.float32)
    vectors[:, 1] += 0.5  # The nearest training vector is always that of "puppy".
    items = [
        EmbeddedGloss(entry.word, entry.gloss, {"sgns": vector}, entry.word, split=entry.split)
        for entry, vector in zip(ENTRIES, vectors, strict=True)
    ]
    if not has_test_glosses:
        items = [replace(item, gloss=None) if item.split == "test" else item for item in items]
    return GlossVectorSplitConfig().split_records(items)


def test_evaluate_without_likelihoods_reports_chrf_first(splits):
    result = DefinitionEvaluator().evaluate(Generator(), splits)
    metrics, references = result.get_metrics(), [item.gloss for item in splits["test"]]
    assert metrics["score"] == metrics["chrf"]
    assert metrics["chrf"] == pytest.approx(sacrebleu.corpus_chrf(["a young goat"] * 3, [references]).score)
    assert metrics["rouge_l"] == pytest.approx(100 * (1 + 1 / 3 + 2 / 3) / 3)
    assert metrics["rouge_l_with_example"] == pytest.approx(100)
    assert not [key for key in metrics if "perplexity" in key or "nearest" in key]
    assert list(result.predictions[0]) == ["id", "word", "pos", "example", "gloss", "prediction", "rouge_l"]


def test_evaluate_with_optional_capabilities_reports_perplexity_and_baselines(splits):
    result = DefinitionEvaluator().evaluate(ScoringGenerator(), splits)
    expected = {
        "score": 2,
        "perplexity_shuffled": 8,
        "perplexity_rise": 3,
        "perplexity_per_word": 2,
        "perplexity_with_example": 2,
        "rouge_l_nearest_headword": 100 * (2 / 3 + 1 / 3 + 2 / 3) / 3,
    }
    metrics = result.get_metrics()
    assert {key: metrics[key] for key in expected} == pytest.approx(expected)
    assert (result.predictions[0]["nats"], result.predictions[0]["tokens"]) == pytest.approx((4 * math.log(2), 4))


def test_predict_items_is_independent_of_shard(splits):
    evaluator, model = DefinitionEvaluator(), ScoringGenerator()
    predictions = evaluator.predict(model, splits)
    assert [evaluator.predict_items(model, splits, [index])[0] for index in range(3)] == predictions
    assert pickle.loads(pickle.dumps(predictions)) == predictions
    baselines = [prediction.baselines["nearest_headword"] for prediction in predictions]
    assert dict(zip((item.headword for item in splits["test"]), baselines, strict=True)) == {
        "kid": "a young cat",
        "pony": "a young dog",
        "piglet": "a young dog",
    }


def test_score_predictions_needs_no_model(splits):
    predictions = [DefinitionPrediction(item.gloss) for item in splits["test"]]
    assert DefinitionEvaluator().score_predictions(predictions, splits).get_metrics()["score"] == pytest.approx(100)


def test_evaluate_rejects_vector_model(splits):
    with pytest.raises(InputError, match="needs a DefinitionGenerator"):
        DefinitionEvaluator().evaluate(VectorGenerator(), splits)


@pytest.mark.parametrize(
    ("evaluator_class", "setting"), [(DefinitionEvaluator, "judge"), (VectorDefinitionEvaluator, "mover_model")]
)
def test_check_resources_opens_scoring_model(evaluator_class, setting, tiny_model, tmp_path):
    evaluator_class(**{setting: str(tiny_model())}).check_resources()
    with pytest.raises(InputError):
        evaluator_class(**{setting: str(tmp_path)}).check_resources()


def test_vector_evaluator_reports_perplexity_and_baseline():
    evaluator, model, splits = VectorDefinitionEvaluator(), VectorGenerator(), split_vectors()
    metrics = evaluator.evaluate(model, splits).get_metrics()
    expected = {"score": 2, "perplexity_shuffled": 8, "chrf": 100, "rouge_l_nearest_vector": 500 / 9}
    assert {key: metrics[key] for key in expected} == pytest.approx(expected)
    predictions = [evaluator.predict_items(model, splits, [index])[0] for index in range(3)]
    assert predictions == evaluator.predict(model, splits)


def test_vector_evaluator_scores_validation_without_test_glosses():
    result = VectorDefinitionEvaluator(submission=True).evaluate(VectorGenerator(), split_vectors(False))
    metrics = result.get_metrics()
    assert metrics["score"] == metrics["sense_bleu"]
    assert metrics["rouge_l_nearest_vector"] == pytest.approx(200 / 3)
    assert {row["word"]: row["prediction"] for row in result.predictions} == {
        word: GLOSSES[word] for word in ("kid", "pony", "piglet")
    }
    assert list(result.files) == ["submission.json"]
