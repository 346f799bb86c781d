import numpy as np
import pytest
import torch
import transformers

from lexsem import Encoder
from lexsem.metrics.meaning import SenseInventory, compute_round_trip, judge_glosses

REFERENCES = ["the river bank", "ice cream", "la banque", "ice cream"]


def test_bertscore_matches_transformers_hidden_states(tiny_model):
    tokenizer, model = (
        auto_class.from_pretrained(tiny_model()) for auto_class in (transformers.AutoTokenizer, transformers.AutoModel)
    )

    def embed_tokens(text):
        return torch.nn.functional.normalize(model(**tokenizer(text, return_tensors="pt"))[0][0].detach(), dim=1)

    predictions = ["the bank is near", "ice cream", "un été", ""]
    expected = []
    for prediction, reference in zip(predictions[:3], REFERENCES, strict=False):
        cosines = embed_tokens(prediction) @ embed_tokens(reference).T
        expected.append(2 / sum(1 / cosines.amax(axis)[1:-1].mean().item() for axis in (0, 1)))
    judgments = judge_glosses(
        Encoder(tiny_model(), precision=32),
        {"model": predictions, "gold": REFERENCES},
        REFERENCES,
        SenseInventory("aabb", REFERENCES),
    )
    assert judgments["model"].bertscore == pytest.approx([*expected, 0], abs=1e-4)
    assert judgments["gold"].round_trip.all()
    assert judgments["gold"].sense_accuracy.all()


def test_round_trip_has_100_candidates():
    rng = np.random.default_rng(0)
    vectors = {str(index): vector for index, vector in enumerate(rng.normal(size=(5000, 16)))}
    references = list(vectors)
    assert compute_round_trip(np.array(list(vectors.values())), references, vectors).all()
    assert compute_round_trip(rng.normal(size=(5000, 16)), references, vectors).mean() == pytest.approx(0.01, abs=0.004)
    assert not compute_round_trip(np.zeros((5000, 16)), references, vectors).any()


def test_sense_inventory_weights_senses_equally_and_splits_ties():
    references = ["north", "North.", "east", "north", "east", "also east", "north"]
    vectors = {"north": [0, 1], "North.": [0, 1], "east": [1, 0], "also east": [2, 0]}
    senses = SenseInventory("aaabbbc", references)
    assert senses.weights.tolist() == [0.5, 0.5, 1, 1, 1, 1, 0]
    assert senses.chance == 2 / 5
    predicted_vectors = np.array([[1, 3], [3, 1], [3, 1], [0, 0], [1, 0], [0, 1], [0, 1]])
    scores = senses.score_glosses(predicted_vectors, {gloss: np.array(vector) for gloss, vector in vectors.items()})
    assert scores == pytest.approx([1, 0, 1, 1 / 3, 1 / 2, 0, 0])


@pytest.mark.parametrize("item_count", [10, 40, 300])
def test_sense_accuracy_without_context_equals_chance(item_count):
    rng = np.random.default_rng(item_count)
    headword_ids, sense_ids = rng.integers(8, size=item_count), rng.geometric(0.4, size=item_count)
    references = list(map(str, sense_ids))
    reference_vectors = {gloss: rng.choice([-1.0, 1.0], size=2) for gloss in references}  # With many ties.
    senses = SenseInventory(list(map(str, headword_ids)), references)
    scores = senses.score_glosses(rng.normal(size=(8, 2))[headword_ids], reference_vectors)
    assert np.average(scores, weights=senses.weights) == pytest.approx(senses.chance)
