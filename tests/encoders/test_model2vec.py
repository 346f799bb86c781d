import numpy as np
import pytest
import torch
from model2vec import StaticModel

from lexsem import InputError
from lexsem.encoders.model2vec import Model2VecEncoder
from tests import tiny_models

TEXTS = [*tiny_models.TEXTS[:4], "", "bank 中 river", "bank " * 600 + "cream"]


@pytest.mark.parametrize("family", ["wordpiece", "sentencepiece"])
@pytest.mark.parametrize("is_quantized", [False, True])
def test_vectors_match_the_model2vec_package(tmp_path, family, is_quantized):
    torch.manual_seed(0)
    backend = tiny_models.build_tokenizer(family)
    token_count = backend.get_vocab_size()
    tensors = {"embeddings": torch.randn(9 if is_quantized else token_count, 6)}
    if is_quantized:
        tensors |= {"mapping": torch.randint(9, (token_count,)), "weights": torch.rand(token_count)}
    directory = tiny_models.save_model2vec(tmp_path, backend, **tensors)
    expected = StaticModel.from_pretrained(directory).encode(TEXTS, max_length=None)
    np.testing.assert_allclose(Model2VecEncoder(directory).embed_texts(TEXTS), expected, atol=1e-4)


def test_no_texts_give_an_empty_matrix(tiny_model):
    assert Model2VecEncoder(tiny_model("model2vec")).embed_texts([]).shape == (0, 8)


def test_transformer_is_rejected(tiny_model):
    with pytest.raises(InputError, match="is not a Model2Vec model"):
        Model2VecEncoder(tiny_model())


def test_missing_file_is_named(tmp_path):
    (tiny_models.save_model(tmp_path, "model2vec") / "tokenizer.json").unlink()
    with pytest.raises(InputError, match=r"has no tokenizer\.json"):
        Model2VecEncoder(tmp_path)


def test_model_that_the_package_saved_is_accepted(tmp_path):
    backend = tiny_models.build_tokenizer()
    model = StaticModel(np.eye(backend.get_vocab_size(), dtype=np.float32), backend, normalize=True)
    model.save_pretrained(tmp_path)
    np.testing.assert_allclose(Model2VecEncoder(tmp_path).embed_texts(TEXTS[:3]), model.encode(TEXTS[:3]), atol=1e-6)


@pytest.mark.parametrize("tensors", [{"other": torch.ones(999, 2)}, {"embeddings": torch.ones(3, 2)}])
def test_weights_without_a_row_for_each_token_are_rejected(tmp_path, tensors):
    with pytest.raises(InputError, match="a row for each token"):
        Model2VecEncoder(tiny_models.save_model2vec(tmp_path, tiny_models.build_tokenizer(), **tensors))


def test_truncated_tokenizer_is_rejected(tmp_path):
    (tiny_models.save_model(tmp_path, "model2vec") / "tokenizer.json").write_text('{"version"')
    with pytest.raises(InputError, match="Cannot instantiate Tokenizer"):
        Model2VecEncoder(tmp_path)
