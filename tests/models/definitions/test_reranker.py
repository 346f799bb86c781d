import json
from dataclasses import replace

import numpy as np
import pytest
import torch
from sklearn.linear_model import Ridge

from lexsem import InputError, Usage, load
from lexsem.models.definitions.config import GenerationConfig, ScratchDefinitionConfig
from lexsem.models.definitions.drafts import Hypothesis
from lexsem.models.definitions.model import DefinitionModel
from lexsem.models.definitions.reranker import MeaningReranker
from lexsem.splits.definitions import DefinitionSplitConfig
from tests import tiny_models, toy

GLOSSES = {entry.word: f"{entry.gloss[:-1]} {index}." for index, entry in enumerate(toy.build_entries())}


@pytest.fixture
def splits():
    """Each gloss is distinct, since no hint may have the gloss of a held-out word."""
    entries = [replace(entry, gloss=GLOSSES[entry.word]) for entry in toy.build_entries()]
    return DefinitionSplitConfig().split_records(entries, language="fr")


@pytest.fixture
def model(build_module, tiny_model):
    return build_module(meaning_encoder=str(tiny_model("model2vec")), generation=GenerationConfig(max_tokens=16)).model


@pytest.fixture
def usages(splits):
    return [item.usage for item in splits["test"][:6]]


def generate_candidates(model, usages, **settings):
    """Returns all candidates of each usage, best first."""
    return model._search_usages(usages, replace(model.generation, **settings), 64)


def test_weights_match_scikit_learn_ridge(model, splits):
    reranker, index = model.reranker, model.reranker.index
    usages, glosses = [item.usage for item in splits["train"]], [item.gloss for item in splits["train"]]
    features = reranker.build_features(usages, glosses)
    prior = MeaningReranker(index).weights
    ridge = Ridge(alpha=30, fit_intercept=False).fit(features, index.embed_texts(glosses) - features @ prior)
    np.testing.assert_allclose(reranker.weights, prior.numpy() + ridge.coef_.T, atol=1e-4)


def test_candidates_are_the_beams_in_another_order(model, usages):
    beams, rankings = generate_candidates(model, usages, meaning_weight=0), generate_candidates(model, usages)
    assert rankings != beams
    assert list(map(sorted, rankings)) == list(map(sorted, beams))


def rank_glosses(model, usage, log_probabilities, weight):
    hypotheses = [Hypothesis(*pair) for pair in log_probabilities.items()]
    (ranking,) = model.reranker.rerank_hypotheses([usage], [hypotheses], weight)
    return [gloss for gloss, _ in ranking]


def test_large_weight_orders_candidates_by_cosine(model, usages):
    index, glosses = model.reranker.index, ["Un arbre.", "Petit objet.", "La maison.", "Très lent."]
    (vector,) = model.reranker.predict_vectors(usages[:1])
    expected = [glosses[rank] for rank in (index.embed_texts(glosses) @ vector).argsort(descending=True)]
    assert rank_glosses(model, usages[0], dict(zip(glosses, (-1, -2, -3, -4), strict=True)), 1e6) == expected


@pytest.mark.parametrize(
    ("gloss", "log_probability", "is_first"),
    [
        ("Petit bandagesser.", -1.1, False),  # An unknown word costs 1.
        ("Petit bandagesser.", -0.9, True),
        ("Petit chien.", -1.9, True),  # in the French word list
        ("Petit xyzzyx.", -1.9, True),  # in the usage
        ("Petit objet de bois.", -2.3, True),  # Twice the length adds ln(2) / 2 = 0.35.
        ("Petit objet de bois.", -2.4, False),
    ],
)
def test_unknown_words_and_length_match_worked_values(model, gloss, log_probability, is_first):
    ranking = rank_glosses(
        model, Usage.from_marks("Un [[mot]] xyzzyx."), {"Petit objet.": -2, gloss: log_probability}, 0
    )
    assert (ranking[0] == gloss) is is_first


def test_one_beam_is_not_reranked(model, usages):
    assert generate_candidates(model, usages, beams=1) == generate_candidates(model, usages, beams=1, meaning_weight=0)


def test_no_usages_give_no_glosses(model):
    assert model.define([]) == []


def test_restored_model_gives_the_same_glosses(model, usages):
    restored = DefinitionModel.from_config(model.get_config(), model.state_dict())
    assert torch.equal(restored.reranker.weights, model.reranker.weights)
    assert restored.define(usages) == model.define(usages)


def test_changed_encoder_is_rejected(build_module, tmp_path):
    model = build_module(meaning_encoder=str(tiny_models.save_model(tmp_path, "model2vec"))).model
    config = model.get_config()
    tiny_models.save_model(tmp_path, "model2vec", seed=1)
    with pytest.raises(InputError, match="has changed since the checkpoint was trained"):
        DefinitionModel.from_config(config, model.state_dict())


def test_resumed_run_keeps_the_stored_index(model, splits):
    config = ScratchDefinitionConfig(backbone=toy.BACKBONE, meaning_encoder="a/newer-model")
    processor = config.restore_processor(splits, model.get_config())
    assert processor.related_words.get_config() == model.reranker.index.get_config()


def test_lora_checkpoint_stores_the_fitted_reranker(tiny_run, tiny_model):
    directory = tiny_run("pretrained", "model.related_words=2", f"model.meaning_encoder={tiny_model('model2vec')}")
    model = load(directory / "checkpoints/best.ckpt")
    assert not torch.allclose(model.reranker.weights, MeaningReranker(model.reranker.index).weights)
    rows = [json.loads(line) for line in (directory / "predictions.jsonl").read_text().splitlines()]
    rows = [row for row in rows if not row["example"]]
    assert rows
    assert model.define([row["word"] for row in rows]) == [row["prediction"] for row in rows]


def test_define_runs_under_autocast(model, usages):
    with torch.autocast("cpu"):
        assert len(model.define(usages)) == len(usages)
