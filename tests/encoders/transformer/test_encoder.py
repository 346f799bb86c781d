from functools import cache

import numpy as np
import pytest
import torch
from transformers import AutoModel, AutoModelForMaskedLM, AutoTokenizer

from lexsem import Encoder, InputError, Usage
from tests.tiny_models import ARCHITECTURES

USAGES = [
    Usage.from_marks(text)
    for text in (
        "the [[bank]] is near the bank",
        "the bank is near the [[bank]]",
        "[[ice cream]] is near",
        "un [[été]] à la banque",
        "the well-[[known]] café",
    )
]


def create_encoder(directory, **options):
    return Encoder(directory, precision=32, cache=False, device="cpu", **options)


@cache
def load_reference_model(directory):
    return AutoModel.from_pretrained(directory), AutoTokenizer.from_pretrained(directory)


def compute_reference(directory, *texts):
    """Returns the states [tokens, layers, dimension] and the encoding, from one unpadded `transformers` call."""
    model, tokenizer = load_reference_model(directory)
    encoding = tokenizer(*texts, return_tensors="pt")
    with torch.no_grad():
        body = model.get_encoder() if model.config.is_encoder_decoder else model
        return torch.stack(body(**encoding, output_hidden_states=True).hidden_states, dim=2)[0].numpy(), encoding


def find_target_positions(encoding, usage, text_index=0):
    target_offsets = {offset for offset in range(usage.start, usage.end) if usage.text[offset] != " "}
    [tokenized] = encoding.encodings
    positions = [
        position
        for position, span in enumerate(tokenized.offsets)
        if tokenized.sequence_ids[position] == text_index and target_offsets & set(range(*span))
    ]
    return list(range(positions[0] + (tokenized.tokens[positions[0]] == "▁"), positions[-1] + 1))


@pytest.mark.parametrize("architecture", ARCHITECTURES)
def test_embed_matches_the_hidden_states_for_any_layers(tiny_model, architecture):
    directory = tiny_model(architecture)
    references = [compute_reference(directory, usage.text) for usage in USAGES]
    expected = np.stack(
        [
            states[find_target_positions(encoding, usage)].mean(0)
            for usage, (states, encoding) in zip(USAGES, references, strict=True)
        ]
    )
    encoder = create_encoder(directory)
    for layers in ([0, 1, 2, 3], [0], [2, 1], [-1]):
        np.testing.assert_allclose(encoder.embed(USAGES, layers), expected[:, layers], atol=1e-4, rtol=1e-4)
    np.testing.assert_allclose(encoder.embed(USAGES, [1, 2], average=True), expected[:, 1:3].mean(1), atol=1e-4)


@pytest.mark.parametrize("architecture", ["bert", "gpt2"])
def test_embed_in_bf16_is_close_to_float32(tiny_model, architecture):
    directory = tiny_model(architecture)
    actual, expected = (
        Encoder(directory, precision="bf16", cache=False).embed(USAGES),
        create_encoder(directory).embed(USAGES),
    )
    assert not np.array_equal(actual, expected)
    assert torch.cosine_similarity(torch.tensor(actual), torch.tensor(expected), dim=-1).min() > 0.999


def test_pooling_combines_the_target_tokens(tiny_model):
    usage = Usage.from_marks("the [[ice cream]] is near")
    states, encoding = compute_reference(tiny_model(), usage.text)
    target_states = states[find_target_positions(encoding, usage), -1]
    for pooling, expected in {
        "sum": target_states.sum(0),
        "first": target_states[0],
        "all_but_last": target_states[:-1].mean(0),
    }.items():
        np.testing.assert_allclose(
            create_encoder(tiny_model(), pooling=pooling).embed([usage])[0, 0], expected, atol=1e-4
        )
    single_token_usages = [Usage("à la", 0, 1)]
    np.testing.assert_array_equal(
        create_encoder(tiny_model(), pooling="all_but_last").embed(single_token_usages),
        create_encoder(tiny_model()).embed(single_token_usages),
    )


@pytest.mark.parametrize(
    ("scope", "marked_text"),
    [
        ("sentence", "[[the river bank is near the café]]"),
        ("window", "the river [[bank is near]] the café"),
        ("window_without_target", "the river [[bank]] is [[near]] the café"),
    ],
)
def test_scope_selects_the_pooled_tokens(tiny_model, scope, marked_text):
    usage = Usage.from_marks("the river bank [[is]] near the café")
    states, encoding = compute_reference(tiny_model(), usage.text)
    expected = states[
        [row for part in Usage.from_all_marks(marked_text) for row in find_target_positions(encoding, part)], -1
    ].mean(0)
    np.testing.assert_allclose(
        create_encoder(tiny_model(), scope=scope, window=1).embed([usage])[0, 0], expected, atol=1e-4
    )


def test_empty_window_gives_nan_and_is_counted(tiny_model):
    encoder = create_encoder(tiny_model(), scope="window_without_target")
    assert np.isnan(encoder.embed([Usage.whole("bank"), USAGES[0]])).all(axis=(1, 2)).tolist() == [True, False]
    assert np.isnan(encoder.embed([Usage.whole("bank")])).all()
    assert encoder.missing == {"bank": 2}


@pytest.mark.parametrize("architecture", ["bert", "roberta"])
def test_embed_pairs_together_uses_one_input(tiny_model, architecture):
    directory, pair = tiny_model(architecture), (USAGES[2], USAGES[3])
    states, encoding = compute_reference(directory, pair[0].text, pair[1].text)
    expected = [
        states[find_target_positions(encoding, usage, text_index)].mean(0) for text_index, usage in enumerate(pair)
    ]
    np.testing.assert_allclose(
        create_encoder(directory).embed_pairs([pair], "all", together=True)[0], expected, atol=1e-4
    )


@pytest.mark.parametrize("architecture", ["bert", "roberta", "gpt2"])
@pytest.mark.parametrize(("before", "after"), [(0, 500), (500, 500), (500, 0)])
def test_long_text_is_truncated_around_the_target(tiny_model, architecture, before, after):
    def create_usage(repeats):
        return Usage.from_marks("the " * min(before, repeats) + "[[bank]]" + " the" * min(after, repeats))

    encoder = create_encoder(tiny_model(architecture))
    long, shorter, other = encoder.embed([create_usage(500), create_usage(45), create_usage(500).replaced("river")])
    np.testing.assert_allclose(long, shorter, atol=1e-5)
    assert not np.allclose(long, other, atol=0.01)
    long_pair, shorter_pair = encoder.embed_pairs(
        [(create_usage(n), create_usage(n)) for n in (500, 45)], together=True
    )
    np.testing.assert_allclose(long_pair, shorter_pair, atol=1e-5, equal_nan=False)


def test_embed_runs_each_text_once_and_stops_at_the_deepest_layer(tiny_model):
    encoder, batches = create_encoder(tiny_model("gpt2")), []
    for layer, block in enumerate(encoder.runner._network.blocks, start=1):
        block.register_forward_hook(lambda _, args, __, layer=layer: batches.append((layer, len(args[0]))))
    encoder.embed([USAGES[0], USAGES[2], USAGES[1]], layers=[1, 2])
    assert batches == [(1, 2), (2, 2)]


def test_stream_consumes_one_chunk_at_a_time(tiny_model, monkeypatch):
    monkeypatch.setattr("lexsem.encoders.base._MAX_USAGES_PER_CHUNK", 2)
    encoder, corpus = create_encoder(tiny_model()), iter(USAGES)
    first_chunk = next(encoder.stream(corpus))
    assert list(corpus) == USAGES[2:]
    np.testing.assert_allclose(first_chunk, encoder.embed(USAGES)[:2], atol=1e-5)
    assert encoder.embed([], "all").shape == (0, 4, 32)


@pytest.mark.parametrize("architecture", ["bert", "roberta", "distilbert", "modernbert"])
def test_log_probabilities_follow_the_chain_rule(tiny_model, architecture):
    directory, expected = tiny_model(architecture), []
    model, tokenizer = AutoModelForMaskedLM.from_pretrained(directory), AutoTokenizer.from_pretrained(directory)
    usages = [*USAGES, USAGES[0].replaced("river"), USAGES[0].replaced("the")]
    for usage in usages:
        encoding = tokenizer(usage.text, return_tensors="pt")
        ids, target, total = encoding.input_ids, find_target_positions(encoding, usage), 0
        for index, row in enumerate(target):
            masked = ids.index_fill(1, torch.tensor(target[index:]), tokenizer.mask_token_id)
            total += model(masked).logits[0, row].log_softmax(0)[ids[0, row]].item()
        expected.append(total)
    np.testing.assert_allclose(create_encoder(directory).log_probabilities(usages), expected, rtol=1e-4)


def test_invalid_arguments_raise_input_errors(tiny_model, tmp_path):
    with pytest.raises(InputError, match="layers 0 to 3"):
        create_encoder(tiny_model()).embed(USAGES, [4])
    with pytest.raises(InputError, match=r"0:400 of 'the the.* more than the 38 that fit"):
        create_encoder(tiny_model()).embed([Usage.whole("the " * 100)])
    with pytest.raises(InputError, match="not a masked language model"):
        create_encoder(tiny_model("gpt2")).log_probabilities(USAGES)
    with pytest.raises(InputError, match="neither a model on the Hub nor a model directory"):
        Encoder(tmp_path)


def test_missing_weights_are_rejected(tiny_model, tmp_path):
    AutoModel.from_pretrained(tiny_model()).save_pretrained(tmp_path)
    AutoTokenizer.from_pretrained(tiny_model()).save_pretrained(tmp_path)
    with pytest.raises(InputError, match="has no weights for cls"):
        create_encoder(tmp_path).log_probabilities(USAGES)
