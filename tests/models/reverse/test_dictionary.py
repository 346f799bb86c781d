import numpy as np
import pytest
import torch
from torch.nn.functional import cosine_similarity

from lexsem import InputError
from lexsem.models.protocols import ReverseLookup
from lexsem.models.reverse.config import ReverseModuleConfig
from lexsem.models.reverse.dictionary import ReverseDictionary
from lexsem.models.reverse.lexicon import Lexicon

SENSES = [
    ("bank", "the river is near"),
    ("bank", "un été"),
    ("café", "ice cream"),
    ("ice", "la banque"),
    ("new", "in the"),
]


@pytest.fixture(params=["transformer", "bilstm", "bert", "gpt2"])
def model(request, tiny_model):
    torch.manual_seed(0)
    name = request.param if request.param in ("transformer", "bilstm") else str(tiny_model(request.param))
    config = ReverseModuleConfig(gloss_encoder=name, vocabulary_size=300, width=16)
    gloss_encoder = config.build_gloss_encoder(config.build_processor_for(gloss for _, gloss in SENSES))
    return ReverseDictionary(gloss_encoder, Lexicon(SENSES, ["bank", "café", "ice"], torch.randn(3, 5)), 0.25)


def test_predict_is_independent_of_the_batch(model):
    texts = ["ice", "the river bank is near the bank " * 30, ""]
    np.testing.assert_allclose(model.predict(texts), [model.predict([text])[0] for text in texts], atol=1e-4)


def test_lookup_weights_the_closest_gloss_and_the_word_vector(model):
    [matches] = model.lookup(["well-known"], k=99)
    gloss_vectors = model.encode_glosses(["well-known", "the river is near", "un été"])
    gloss_cosine = cosine_similarity(gloss_vectors[:1], gloss_vectors[1:]).max().item()
    predicted_vectors = torch.from_numpy(model.predict(["well-known"]))
    vector_cosine = cosine_similarity(predicted_vectors, model.lexicon.word_vectors[:1]).item()
    assert dict(matches)["bank"] == pytest.approx(0.75 * gloss_cosine + 0.25 * vector_cosine, abs=2e-3)
    assert len(matches) == 4
    assert sorted(matches, key=lambda match: -match.score) == matches


def test_lookup_finds_a_word_without_a_vector_by_its_gloss(model):
    model.vector_weight = 0
    assert model.lookup(["in the"], k=1)[0][0].word == "new"


def test_from_config_restores_the_lookups(model):
    expected = model.lookup(["ice cream"])
    restored = ReverseDictionary.from_config(model.get_config(), model.state_dict(), vector_weight=0.25)
    assert isinstance(restored, ReverseLookup)
    assert restored.lookup(["ice cream"]) == expected


def test_lookup_rejects_a_single_string(model):
    with pytest.raises(InputError, match="Give a list"):
        model.lookup("ice cream")
