import numpy as np
import pytest
import torch

from lexsem import Usage
from lexsem.encoders.trained.context2vec import Context2Vec
from lexsem.processors.vocabularies import PAD, build_word_tokenizer


@pytest.fixture
def model():
    torch.manual_seed(0)
    return Context2Vec(build_word_tokenizer(["the", "river", "bank", "is", "near"]), 8).eval()


def embed_texts(model, *texts):
    return model.embed(map(Usage.from_marks, texts), "all")


def test_context_vector_depends_on_both_sides_and_not_on_the_target(model):
    texts = ["the [[bank]] is near", "the [[river bank]] is near", "is [[bank]] is near", "the [[bank]] is the"]
    contexts = embed_texts(model, *texts)[:, 1]
    assert [np.allclose(context, contexts[0], atol=1e-6) for context in contexts[1:]] == [True, False, False]


def test_embed_all_gaps_matches_embed_and_ignores_padding(model):
    token_ids = model.tokenizer.encode("the bank is").ids
    contexts = model.embed_all_gaps(torch.tensor([[*token_ids, PAD, PAD], [*token_ids, *token_ids[:2]]]))[:3]
    expected = embed_texts(model, "[[the]] bank is", "the [[bank]] is", "the bank [[is]]")[:, 1]
    np.testing.assert_allclose(contexts.detach(), expected, atol=1e-6)


def test_embed_gives_an_unknown_target_only_a_context_vector(model):
    assert np.isnan(embed_texts(model, "the [[zzz]] is", "[[zzz]]")).all()
    assert model.missing == {"zzz": 2}
    context, expected = model.embed(map(Usage.from_marks, ["the [[zzz]] is", "the [[bank]] is"]), 1)
    np.testing.assert_allclose(context, expected, atol=1e-6, equal_nan=False)


def test_embed_gives_a_word_without_context_its_word_vector(model):
    np.testing.assert_array_equal(embed_texts(model, "[[Bank]]")[0, 1], embed_texts(model, "the [[bank]]")[0, 0])
