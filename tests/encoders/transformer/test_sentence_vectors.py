import json
import shutil

import numpy as np
import pytest
import torch
import transformers
from safetensors.torch import save_file

from lexsem import Encoder, InputError, Usage
from lexsem.encoders.transformer.sentence_head import SentenceHead
from lexsem.encoders.transformer.sentence_settings import POOLING_FLAGS, SentenceSettings
from tests import tiny_models

TEXTS = ["The River bank", "bank", "un été à la banque " * 9, "bank"]


def save_sentence_model(source, directory, pooling, dense=False, prompt=None, **transformer_config):
    shutil.copytree(source, directory, dirs_exist_ok=True)
    modules = {"Transformer": "", "Pooling": "1_Pooling"}
    files = {
        "1_Pooling/config.json": {"word_embedding_dimension": 32} | pooling,
        "sentence_bert_config.json": {"max_seq_length": 16} | transformer_config,
        "config_sentence_transformers.json": {"prompts": {"query": prompt}, "default_prompt_name": prompt and "query"},
    }
    if dense:
        modules |= {"Dense": "2_Dense", "Normalize": "3_Normalize"}
        activation = "torch.nn.modules.activation.Tanh"
        files["2_Dense/config.json"] = {"in_features": 32, "out_features": 5, "activation_function": activation}
    files["modules.json"] = [
        {"idx": index, "name": str(index), "path": path, "type": f"sentence_transformers.models.{name}"}
        for index, (name, path) in enumerate(modules.items())
    ]
    for name, content in files.items():
        (directory / name).parent.mkdir(exist_ok=True)
        (directory / name).write_text(json.dumps(content))
    if dense:
        weights = {"linear.weight": torch.randn(5, 32) / 8, "linear.bias": torch.randn(5)}
        save_file(weights, directory / "2_Dense" / "model.safetensors")
    return directory


def create_encoder(directory, **options):
    return Encoder(directory, **{"scope": "sentence", "precision": 32, "device": "cpu"} | options)


@pytest.mark.parametrize(
    ("mode", "expected"),
    [
        ("cls", 2),
        ("max", 7),
        ("mean", 4.5),
        ("mean_sqrt_len_tokens", 9 / 2**0.5),
        ("weightedmean", (2 * 2 + 3 * 7) / 5),
        ("lasttoken", 7),
    ],
)
def test_sentence_head_applies_each_pooling_mode(mode, expected):
    states, mask = torch.tensor([[[10.0], [2], [7], [20]]]), torch.tensor([[False, True, True, False]])
    assert SentenceHead(SentenceSettings([mode]), 1)(states, mask).item() == pytest.approx(expected)


def test_prompt_pooling_and_dense_are_applied(tiny_model, tmp_path):
    directory = save_sentence_model(tiny_model(), tmp_path, {"pooling_mode_cls_token": True}, True, "the ice ")
    encoder, base_encoder = create_encoder(directory), create_encoder(tiny_model())
    [(_, states)] = base_encoder.iterate_token_states([base_encoder.inputs.encode_texts([["the ice bank"]])[0].input])
    dense = encoder.sentence_embedder.head.layers[0].linear
    expected = torch.tanh(dense.weight.detach() @ states[0, 0] + dense.bias.detach())
    np.testing.assert_allclose(encoder.embed([Usage.whole("bank")])[0, 0], expected / expected.norm(), atol=1e-5)
    assert (encoder.dimension, encoder.with_scope("target").dimension) == (5, 32)
    assert encoder.embed(map(Usage.whole, TEXTS), "all").shape == (4, 4, 5)
    assert np.isnan(encoder.embed([Usage.whole("鳄鱼")])).all() and encoder.missing == {"鳄鱼": 1}


@pytest.mark.parametrize(
    "options", [{"scope": "target"}, {"pooling": "first"}, {"raw_inputs": True}, {"terms": "bias"}]
)
def test_other_options_pool_the_tokens_of_the_text(tiny_model, tmp_path, options):
    directory = save_sentence_model(tiny_model(), tmp_path, {"pooling_mode": "cls"}, True, "the ice ")
    vectors, expected = (
        create_encoder(name, **options).embed([Usage.whole("bank")]) for name in (directory, tiny_model())
    )
    np.testing.assert_array_equal(vectors, expected)


def test_changed_module_files_invalidate_the_cache(tiny_model, tmp_path):
    for mode in ("cls", "cls", "max"):  # Each has new random Dense weights.
        encoder = create_encoder(save_sentence_model(tiny_model(), tmp_path, {"pooling_mode": mode}, True))
        np.testing.assert_allclose(encoder.embed([Usage.whole("bank")])[0], encoder.embed_sentences(["bank"]))


def test_marked_sentence_is_truncated_around_its_target(tiny_model, tmp_path):
    encoder = create_encoder(save_sentence_model(tiny_model("roberta"), tmp_path, {}), marks="*")
    inputs = encoder.sentence_embedder.inputs
    [(model_input, _)] = inputs.build_from_usages([Usage.from_marks("the " * 99 + "[[bank]]")])
    text = "".join(map(inputs.builder.tokenizer.id_to_token, model_input.ids))
    assert len(model_input.ids) == 16 and text.endswith("Ġ*ĠbankĠ*</s>")


def test_unsupported_module_is_rejected(tiny_model, tmp_path):
    modules = save_sentence_model(tiny_model(), tmp_path, {}, dense=True) / "modules.json"
    modules.write_text(modules.read_text().replace("models.Dense", "models.LSTM"))
    with pytest.raises(InputError, match=r"LSTM.*raw_inputs=true"):
        create_encoder(tmp_path)


@pytest.mark.parametrize(
    ("architecture", "pooling", "options"),
    [
        ("bert", {"pooling_mode_cls_token": True}, {"dense": True}),
        ("bert", dict.fromkeys(POOLING_FLAGS.values(), True), {"prompt": "the ice "}),
        ("bert", {"pooling_mode": list(POOLING_FLAGS), "include_prompt": False}, {"prompt": "the ice "}),
        ("roberta", {"pooling_mode": "mean"}, {"do_lower_case": True}),
        ("gpt2", {"pooling_mode": ["weightedmean", "lasttoken"]}, {}),
    ],
)
def test_vectors_equal_those_of_sentence_transformers(tmp_path, architecture, pooling, options):
    library = pytest.importorskip("sentence_transformers")
    source = tiny_models.save_model(tmp_path / "base", architecture, special_tokens=architecture != "gpt2")
    # The library counts a prompt's closing token as part of it unless the tokenizer declares it as special.
    transformers.AutoTokenizer.from_pretrained(source, eos_token="</s>").save_pretrained(source)
    directory = save_sentence_model(source, tmp_path / "model", pooling, **options)
    expected, encoder = library.SentenceTransformer(str(directory)).encode(TEXTS), create_encoder(directory)
    np.testing.assert_allclose(encoder.embed_sentences(TEXTS), expected, atol=1e-4)
    np.testing.assert_allclose(encoder.embed(map(Usage.whole, TEXTS))[:, 0], expected, atol=1e-4)
