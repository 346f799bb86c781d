"""The evaluators of the models that learn from running text."""

import math
import random

import numpy as np
import pytest
import torch

from lexsem.encoders.trained.word2vec import Word2Vec
from lexsem.evaluation.characters import CharacterEvaluator
from lexsem.evaluation.context2vec import Context2VecEvaluator, Context2VecPrediction
from lexsem.evaluation.electra import ElectraEvaluator, ElectraPrediction
from lexsem.evaluation.gaps import GapVectors, score_gaps
from lexsem.evaluation.word2vec import Word2VecEvaluator
from lexsem.models.vectors.config import Context2VecModuleConfig, ElectraModuleConfig
from lexsem.models.vectors.electra import ElectraOutput
from lexsem.records import Analogy, Text
from lexsem.splits.analogies import AnalogySplitConfig
from lexsem.splits.words import WordSplitConfig

WORDS = ["man", "woman", "king", "queen", "cat"]
ELECTRA_SIZES = {
    "embedding_size": 8,
    "hidden_size": 8,
    "num_hidden_layers": 1,
    "num_attention_heads": 2,
    "intermediate_size": 8,
}


@pytest.fixture
def splits():
    """About 100 test sentences of 40 words on average, which need several batches."""
    rng = random.Random(0)
    sentences = [" ".join(rng.choices(WORDS, k=rng.randint(20, 60))) for _ in range(300)]
    return AnalogySplitConfig(fractions=(1, 1, 1), analogies=None).split_records([Text("a", sentences)])


@pytest.mark.parametrize(
    ("config", "evaluator"),
    [
        (Context2VecModuleConfig(dimension=4), Context2VecEvaluator()),
        (ElectraModuleConfig(sizes=ELECTRA_SIZES, vocabulary_size=300), ElectraEvaluator()),
    ],
    ids=["context2vec", "electra"],
)
def test_predictions_are_equal_for_any_number_of_ranks(splits, config, evaluator):
    model = config.build_module(splits, config.build_processor(splits)).model.eval()
    expected = evaluator.predict(model, splits)
    shards = [evaluator.select_shard(model, splits, rank, 2) for rank in range(2)]
    assert all(shards)
    assert sorted(shards[0] + shards[1]) == list(range(len(splits["test"])))
    for indices in shards:
        np.testing.assert_equal(evaluator.predict_items(model, splits, indices), [expected[index] for index in indices])


def test_electra_evaluator_scores_sums_without_a_model(splits):
    outputs = [ElectraOutput(6, 2, 3, 10, 2, 1, 1), ElectraOutput(4, 3, 1, 10, 3, 4, 2)]
    predictions = [ElectraPrediction(30, outputs[0]), ElectraPrediction(10, outputs[1])]
    result = ElectraEvaluator().score_predictions(predictions, splits.select_items("test", [0, 1]))
    expected = {
        "score": 40 / 20,
        "loss": 40 / 20,
        "generator_loss": 10 / 5,
        "discriminator_loss": 4 / 20,
        "discriminator_loss_blind": -0.25 * math.log(0.25) - 0.75 * math.log(0.75),
        "f1": 2 * 3 / (5 + 5),
    }
    assert result.get_metrics() == pytest.approx(expected)


def test_context2vec_evaluator_averages_the_loss_over_words(splits):
    gaps = [GapVectors(np.ones((word_count, 2)), np.ones((word_count, 2))) for word_count in (1, 3)]
    predictions = list(map(Context2VecPrediction, [5, 7], gaps, strict=True))
    result = Context2VecEvaluator().score_predictions(predictions, splits.select_items("test", [0, 1]))
    assert result.get_metrics() == {"score": 3, "loss": 3, "gap_accuracy": 0.5}


@pytest.mark.parametrize(("sign", "expected"), [(1, 1), (-1, 0)])
def test_score_gaps_compares_each_word_with_the_others(sign, expected):
    words = np.eye(100)
    result = score_gaps([GapVectors(sign * words, words), GapVectors(words[:0], words[:0])], ["full", "empty"])
    # One distractor in 100 is the word itself, which is a tie.
    assert result.get_metrics()["score"] == pytest.approx(expected, abs=0.02)
    assert result.predictions[1] == {"text": "empty", "gaps": 0, "accuracy": None}


def test_character_evaluator_counts_exact_reconstructions():
    splits = WordSplitConfig().split_records([Text("a", WORDS)])
    splits.items["test"] = ["ab", "cd", "ef", "gh"]
    result = CharacterEvaluator().score_predictions(["ab", "cd", "ef", "g"], splits)
    assert result.get_metrics()["accuracy"] == 0.75
    assert result.tables[0].rows == [{"word": "gh", "prediction": "g"}]


def test_word2vec_evaluator_counts_uncovered_validation_questions_as_incorrect(splits):
    vectors = torch.tensor([[1.0, 0, 0], [1, 1, 0], [0, 0, 1], [0, 1, 1], [-1, -1, 0]])
    config = {"words": "\n".join(WORDS), "ngram_sizes": [], "window": 1, "lowercase": True}
    model = Word2Vec(config, {"inputs": vectors, "outputs": vectors, "counts": torch.ones(5)})
    correct, incorrect, uncovered = (Analogy("man", "woman", "king", (word,), "r") for word in ("queen", "cat", "duke"))
    splits.questions = {"validation": [correct, incorrect, uncovered, uncovered], "test": [correct, uncovered]}
    metrics = Word2VecEvaluator().evaluate(model, splits).get_metrics()
    assert [metrics[key] for key in ("score", "coverage", "validation_accuracy", "words")] == [1, 0.5, 0.25, 5]

    splits.questions["test"] = [uncovered]
    result = Word2VecEvaluator().evaluate(model, splits)
    assert result.get_metrics()["score"] == 0
    assert [row["text"] for row in result.predictions] == splits["test"]
