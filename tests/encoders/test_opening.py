import inspect
from unittest.mock import Mock

import numpy as np
import pytest

from lexsem import Encoder, InputError, StaticEncoder, Usage, open_encoder


def test_open_encoder_selects_the_class_by_name(tiny_model, tmp_path):
    (tmp_path / "glove.txt").write_text("the 1 0\n")
    assert isinstance(open_encoder(tmp_path / "glove.txt"), StaticEncoder)
    assert isinstance(open_encoder(tiny_model(), pooling="sum"), Encoder)
    with pytest.raises(InputError, match=r"encoder\.pooling does not apply"):
        open_encoder(tmp_path / "glove.txt", pooling="sum")


def test_random_vectors_depend_only_on_the_lowercase_word():
    bank, cased_bank, river = open_encoder("random").embed(
        map(Usage.from_marks, ["[[bank]]", "a [[Bank]]", "[[river]]"])
    )
    np.testing.assert_array_equal(bank, cased_bank)
    assert abs(np.corrcoef(bank, river)[0, 1]) < 0.2


@pytest.mark.parametrize("name", ["random", "vectors.txt", "model.ckpt", "transformer"])
def test_open_encoder_rejects_an_unknown_option(name):
    with pytest.raises(TypeError, match="poling"):
        open_encoder(name, poling="sum")


@pytest.mark.parametrize("option", [{"marks": "*"}, {"max_tokens": 9}, {"precision": "bf16"}])
def test_open_encoder_rejects_transformer_options_for_other_kinds(option):
    with pytest.raises(InputError, match=rf"encoder\.{next(iter(option))}.* does not apply"):
        open_encoder("random", **option)


def test_open_encoder_has_the_options_and_defaults_of_encoder(tiny_model):
    _, *parameters = inspect.signature(Encoder).parameters.values()
    defaults = {parameter.name: parameter.default for parameter in parameters}
    _, *open_parameters = inspect.signature(open_encoder).parameters.values()
    assert {parameter.name: parameter.default for parameter in open_parameters} == defaults
    assert [open_encoder(name, **defaults).dimension for name in ("random", tiny_model())] == [300, 32]


def test_unwritable_cache_does_not_prevent_encoding(tiny_model, tmp_path, monkeypatch):
    (tmp_path / "vectors.txt").write_text("bank 0.5 1.5\n")
    monkeypatch.setenv("LEXSEM_CACHE", str(tmp_path / "vectors.txt" / "cache"))
    usages = [Usage.whole("bank")]
    assert open_encoder(tmp_path / "vectors.txt").embed(usages).tolist() == [[[0.5, 1.5]]]
    expected = Encoder(tiny_model(), cache=False).embed(usages)
    np.testing.assert_allclose(open_encoder(tiny_model()).embed(usages), expected, equal_nan=False)


def test_open_encoder_forwards_every_option(monkeypatch):
    monkeypatch.setattr("lexsem.encoders.transformer.encoder.Encoder", encoder_class := Mock())
    options = {name: object() for name in list(inspect.signature(open_encoder).parameters)[1:]}
    open_encoder("owner/model", **options)
    encoder_class.assert_called_once_with("owner/model", **options)


def test_create_untrained_depends_on_the_seed(tiny_model):
    encoder, usages = Encoder(tiny_model(), cache=False), [Usage.whole("bank")]
    vectors, same_seed, other_seed = (encoder.create_untrained(seed).embed(usages) for seed in (0, 0, 1))
    np.testing.assert_array_equal(vectors, same_seed)
    assert not np.allclose(vectors, other_seed) and not np.allclose(vectors, encoder.embed(usages))
