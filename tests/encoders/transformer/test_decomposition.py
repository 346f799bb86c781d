import numpy as np
import pytest
import torch
from transformers import AutoModel, AutoModelForMaskedLM, AutoTokenizer

from lexsem import Encoder, InputError, Usage
from lexsem.encoders.transformer.inputs import LocatedSpan, ModelInput

ARCHITECTURES = ["bert", "roberta", "xlm-roberta", "distilbert", "electra", "gpt2", "modernbert"]
TEXTS = ["the river bank is near the bank", "ice", "un été à la banque"]
USAGES = [Usage.from_marks(text) for text in ("the river [[bank]] is near", "[[ice]] cream")]


@pytest.mark.parametrize("architecture", ARCHITECTURES)
def test_terms_sum_to_the_hidden_states_in_a_padded_batch(tiny_model, architecture):
    directory = tiny_model(architecture)
    encoder = Encoder(directory, precision=32)
    batch = AutoTokenizer.from_pretrained(directory)(TEXTS, padding=True, return_tensors="pt")
    expected = torch.stack(
        AutoModel.from_pretrained(directory)(**batch, output_hidden_states=True).hidden_states, dim=2
    )
    inputs = [text_input.input for text_input in encoder.inputs.encode_texts([[text] for text in TEXTS])]
    for index, terms in encoder.term_encoder.iterate_token_states(inputs, "all"):
        terms = terms.cpu().unflatten(2, (4, -1))
        torch.testing.assert_close(terms.sum(dim=2), expected[index, : len(terms)].detach(), atol=1e-4, rtol=0)
        assert not terms[:, 0, 1:3].any() and terms[:, 1:, :3].abs().amax(dim=3).min() > 0


def test_terms_match_the_thesis_equations(tiny_model):
    """Mickus 2022, Eq. 6.9 to 6.11, computed with attention weights and products of gains."""
    model = AutoModel.from_pretrained(tiny_model(), attn_implementation="eager").requires_grad_(False)
    ids, module_inputs = AutoTokenizer.from_pretrained(tiny_model())(TEXTS[0], return_tensors="pt").input_ids, {}
    for module in model.modules():
        module.register_forward_pre_hook(lambda module, arguments: module_inputs.update({module: arguments[:1]}))
    attentions = model(ids, output_attentions=True).attentions
    norms = [module for module in model.modules() if isinstance(module, torch.nn.LayerNorm)]
    gains = torch.stack(
        [norm.weight / module_inputs[norm][0][0].std(dim=1, keepdim=True, correction=0) for norm in norms]
    )
    attention = feed_forward = 0
    for layer, (block, weights) in enumerate(zip(model.encoder.layer, attentions, strict=True)):
        value = block.attention.self.value
        values = (module_inputs[value][0][0] @ value.weight.T).unflatten(1, (2, -1))
        attention_output = (
            torch.einsum("hts,shd->thd", weights[0], values).flatten(1) @ block.attention.output.dense.weight.T
        )
        attention += gains[2 * layer + 1 :].prod(dim=0) * attention_output
        feed_forward += gains[2 * layer + 2 :].prod(dim=0) * (
            module_inputs[block.output.dense][0][0] @ block.output.dense.weight.T
        )
    expected = torch.stack([gains.prod(dim=0) * module_inputs[norms[0]][0][0], attention, feed_forward], dim=1)
    encoder = Encoder(tiny_model(), precision=32)
    [(_, terms)] = encoder.term_encoder.iterate_token_states([encoder.inputs.encode_texts([TEXTS[:1]])[0].input])
    torch.testing.assert_close(terms.cpu().view(len(terms), 4, -1)[:, :3], expected, atol=1e-4, rtol=0)


@pytest.mark.parametrize("architecture", ["gpt2", "modernbert"])
def test_terms_are_zero_for_sublayers_with_only_biases(tiny_model, tmp_path, architecture):
    model = AutoModel.from_pretrained(tiny_model(architecture))
    for name, weight in model.named_parameters():
        if name.endswith(("c_attn.weight", "mlp.c_proj.weight", "Wqkv.weight", "mlp.Wo.weight")):
            weight.data.zero_()
    model.save_pretrained(tmp_path)
    AutoTokenizer.from_pretrained(tiny_model(architecture)).save_pretrained(tmp_path)
    np.testing.assert_allclose(Encoder(tmp_path, precision=32).decompose(USAGES, "all")[:, :, 1:3], 0, atol=1e-5)


@pytest.mark.parametrize("architecture", ["bert", "gpt2"])
def test_terms_option_returns_their_sum_with_a_separate_cache_key(tiny_model, architecture):
    encoder = Encoder(tiny_model(architecture), precision=32)
    terms = encoder.decompose(USAGES, [2, 0])
    np.testing.assert_allclose(terms.sum(axis=2), encoder.embed(USAGES, [2, 0]), atol=1e-4)
    subset_encoder = Encoder(tiny_model(architecture), precision=32, terms=["attention", "input"])
    np.testing.assert_allclose(subset_encoder.embed(USAGES, [2, 0]), terms[:, :, :2].sum(axis=2), atol=1e-5)


@pytest.mark.parametrize("architecture", ["bert", "modernbert"])
def test_decompose_in_bf16_is_close_to_float32(tiny_model, architecture):
    expected, actual = (
        Encoder(tiny_model(architecture), precision=precision).decompose(USAGES) for precision in (32, "bf16")
    )
    np.testing.assert_allclose(actual, expected, atol=0.08)


@pytest.mark.parametrize("architecture", ["albert", "llama", "t5"])
def test_decompose_rejects_unsupported_architectures(tiny_model, architecture):
    with pytest.raises(InputError, match="cannot be decomposed into terms"):
        Encoder(tiny_model(architecture), terms=["input"])
    with pytest.raises(InputError, match="cannot be decomposed into terms"):
        Encoder(tiny_model(architecture)).decompose(USAGES)


@pytest.mark.parametrize("terms", [[], ["heads"], "input+input"])
def test_terms_option_rejects_invalid_names(tiny_model, terms):
    with pytest.raises(InputError, match="must be one or more of input"):
        Encoder(tiny_model(), terms=terms)


@pytest.mark.parametrize("architecture", ["bert", "roberta", "distilbert"])
def test_output_logits_match_the_masked_language_model(tiny_model, architecture):
    encoder = Encoder(tiny_model(architecture), precision=32)
    [((ids, types), [position, *_])] = encoder.inputs.locate_spans([[Usage.from_marks("[[the]] bank")]], encoder.scope)
    masked = ModelInput((*ids[:position], encoder.inputs.mask_id, *ids[position + 1 :]), types)
    logits = encoder.compute_output_logits(encoder.embed_located([LocatedSpan(masked, [position])])[:, 0])
    expected = AutoModelForMaskedLM.from_pretrained(tiny_model(architecture))(torch.tensor([masked.ids])).logits[
        :, position
    ]
    np.testing.assert_allclose(logits, expected.detach(), atol=1e-4)
