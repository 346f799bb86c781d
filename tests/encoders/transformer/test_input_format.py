import json
import shutil
from types import SimpleNamespace

import numpy as np
import pytest
import torch
import transformers
from tokenizers import normalizers

from lexsem import Encoder, InputError, Usage, open_encoder
from lexsem.checkpoints import files as checkpoints
from lexsem.checkpoints.migrations import FORMAT_VERSION
from lexsem.encoders.transformer.fine_tuned import open_model
from lexsem.encoders.transformer.input_format import find_start_token_id, get_word_prefix, is_decoder_only, mark_target
from lexsem.encoders.transformer.judgments import score_sentences
from lexsem.models.pairs.config import PairModelConfig
from lexsem.models.pairs.model import PairModel
from lexsem.registry import get_model_name
from tests import tiny_models

USAGE = Usage.from_marks("the [[bank]] is near")
UNKNOWN_USAGE = Usage.from_marks("the [[鳄 鱼]] is near")


@pytest.fixture(scope="module")
def decoder_directory(tmp_path_factory):
    return tiny_models.save_model(tmp_path_factory.mktemp("decoder"), "gpt2", special_tokens=False)


def create_encoder(name, **options):
    return open_encoder(name, **{"precision": 32, "cache": False, "device": "cpu"} | options)


def get_input_text(builder, *usages, scope=None):
    """Returns the first usage's input as text, with its pooled tokens in brackets."""
    span = next(builder.locate_spans([usages], scope or open_encoder("random").scope))
    tokens = [builder.tokenizer.id_to_token(token_id) for token_id in span.input.ids]
    text = "".join(f"[{token}]" if index in span.positions else token for index, token in enumerate(tokens))
    return text.replace("][", "").replace("Ġ", " ")


def test_decoder_input_starts_with_a_start_token(decoder_directory):
    encoder, usage = create_encoder(decoder_directory), Usage.from_marks("[[the]] bank")
    assert get_input_text(encoder.inputs, usage) == "<s>[the] bank"
    assert get_input_text(encoder.inputs, usage, USAGE) == "<s>[the] bankthe bank is near"
    assert get_input_text(encoder.inputs, usage, scope=encoder.with_scope("sentence").scope) == "<s>[the bank]"
    assert get_input_text(encoder.use_raw_inputs().inputs, usage) == "[the] bank"
    [((token_ids, _), [span])] = encoder.inputs.encode_texts([[usage.text]])
    assert span == range(1, len(token_ids))
    states = transformers.AutoModel.from_pretrained(decoder_directory)(torch.tensor([token_ids]))[0][0].detach()
    np.testing.assert_allclose(encoder.embed_sentences([usage.text])[0], states[1:].mean(0), atol=1e-5)
    np.testing.assert_allclose(encoder.with_scope("sentence").embed([usage])[0, 0], states[1:].mean(0), atol=1e-5)


def test_start_token_is_added_once_and_counts_towards_the_limit(decoder_directory, tiny_model):
    assert get_input_text(create_encoder(tiny_model("gpt2")).inputs, USAGE) == "<s>the[ bank] is near</s>"
    [text_input] = create_encoder(decoder_directory, max_tokens=9).inputs.encode_texts([["the " * 50]])
    assert len(text_input.input.ids) == 9


def test_sentence_log_probability_includes_the_first_token(decoder_directory):
    encoder = create_encoder(decoder_directory)
    token_ids = torch.tensor([[0, *encoder.inputs.tokenizer.encode(USAGE.text).ids]])
    loss = transformers.AutoModelForCausalLM.from_pretrained(decoder_directory)(token_ids, labels=token_ids).loss
    assert score_sentences(encoder, [USAGE]) == pytest.approx([-loss.item() * (token_ids.numel() - 1)])


@pytest.mark.parametrize(("bos_id", "eos_id", "expected"), [(3, 2, 3), (None, [2, 4], 2), (50256, 50256, 1)])
def test_find_start_token_id_falls_back_to_other_special_tokens(decoder_directory, bos_id, eos_id, expected):
    config = SimpleNamespace(bos_token_id=bos_id, eos_token_id=eos_id, vocab_size=285)
    config.get_text_config = lambda: config
    assert find_start_token_id(transformers.AutoTokenizer.from_pretrained(decoder_directory), config) == expected


def test_is_decoder_only_detects_causal_architectures():
    names = ["gpt2", "qwen2", "bloom", "gpt_neox", "bert", "roberta", "xlnet", "t5", "bart", "modernbert"]
    assert [name for name in names if is_decoder_only(transformers.AutoConfig.for_model(name))] == names[:4]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("[[bank]]", "<s>[ bank]</s>"),
        ("[[the bank]]", "<s>[ the bank]</s>"),
        (" [[bank]]", "<s>[ bank]</s>"),
        ("[[bank]] is", "<s>[bank] is</s>"),
        ("[[行]]", "<s>[è¡Į]</s>"),
    ],
)
def test_only_a_bare_word_gets_a_leading_space(tiny_model, text, expected):
    assert get_input_text(create_encoder(tiny_model("roberta")).inputs, Usage.from_marks(text)) == expected


def test_word_prefix_is_empty_unless_the_tokenizer_needs_it():
    prefixes = [get_word_prefix(tiny_models.build_tokenizer(family)) for family in tiny_models.FAMILIES]
    assert prefixes == ["", " ", " ", "", ""]
    llama = tiny_models.build_tokenizer("sentencepiece_bpe")
    llama.pre_tokenizer = None
    llama.normalizer = normalizers.Sequence([normalizers.Prepend("▁"), normalizers.Replace(" ", "▁")])
    assert get_word_prefix(llama) == ""


@pytest.mark.parametrize(
    ("scope", "expected"),
    [
        ("target", "<s>the <t>[ bank] </t> is near</s>"),
        ("window", "<s>[the] <t>[ bank] </t>[ is] near</s>"),
        ("window_without_target", "<s>[the] <t> bank </t>[ is] near</s>"),
    ],
)
def test_marks_enclose_the_target_and_are_not_pooled(tiny_model, scope, expected):
    encoder = create_encoder(tiny_model("roberta"), marks=["<t>", "</t>"], scope=scope, window=1)
    text = get_input_text(encoder.inputs, USAGE, scope=encoder.scope)
    assert text.replace(" ]", "] ") == expected


def test_marks_are_part_of_the_cache_key(tiny_model):
    unmarked_encoder = Encoder(tiny_model("roberta"), precision=32)
    unmarked_encoder.embed([USAGE])
    for marks, text in {"*": "the * [[bank]] * is near", "( )": "the ( [[bank]] ) is near"}.items():
        vectors = Encoder(tiny_model("roberta"), precision=32, marks=marks).embed([USAGE])
        np.testing.assert_allclose(vectors, unmarked_encoder.embed([Usage.from_marks(text)]), atol=1e-5)


@pytest.mark.parametrize("marks", [["a", "b", "c"], [""], [1, 2], 5])
def test_invalid_marks_are_rejected(tiny_model, marks):
    with pytest.raises(InputError, match=r"encoder\.marks="):
        Encoder(tiny_model(), marks=marks)


def test_model_with_xl_lexeme_tokens_gets_its_marks(tiny_model, tmp_path):
    shutil.copytree(tiny_model("xlm-roberta"), tmp_path, dirs_exist_ok=True)
    tokenizer = transformers.AutoTokenizer.from_pretrained(tmp_path)
    tokenizer.add_tokens(["<t>", "</t>"], special_tokens=True)
    tokenizer.save_pretrained(tmp_path)
    usage = Usage.from_marks("the well-[[known]]-bank")
    # XL-LEXEME tokenizes these five parts separately.
    parts = ["<s>", "the well-", "<t>", "known", "</t>", "-bank", "</s>"]
    expected = [token_id for part in parts for token_id in tokenizer.encode(part, add_special_tokens=False)]
    encoder = create_encoder(tmp_path)
    assert list(next(encoder.inputs.locate_spans([[usage]], encoder.scope)).input.ids) == expected
    assert create_encoder(tmp_path, marks=[]).inputs.marks == ()


def test_xl_lexeme_marks_are_separated_from_punctuation():
    marked = mark_target(Usage.from_marks("a ([[bank]]), too"), ["<t>", "</t>"], separate=True)
    assert marked.to_marked_text() == "a ( <t> [[bank]] </t> ), too"


@pytest.mark.parametrize("is_legacy", [False, True])
@pytest.mark.parametrize("mark", [None, "*"])
def test_checkpoint_keeps_its_training_input(decoder_directory, tmp_path, mark, is_legacy):
    source, pair_config = open_model(decoder_directory), PairModelConfig(mark=mark)
    model = PairModel(source, pair_config.build_processor_for(source), pair_config)
    model_config = model.get_config()
    if is_legacy:
        config = json.loads(model_config["files"]["config.json"])
        del config["lexsem_input_format"]
        model_config["files"]["config.json"] = json.dumps(config)
    entry = {
        "format": FORMAT_VERSION,
        "kind": get_model_name(PairModel),
        "model": model_config,
        "config": {},
        "checksums": {},
        "digests": {},
    }
    if is_legacy:
        legacy_config = {"files": model_config["files"], "design": model_config["settings"] | {"classes": 2}}
        entry = {"format": 2, "kind": "Comparer", "model": legacy_config, "config": {}, "checksums": {}}
    checkpoints.write_model(tmp_path / "model.ckpt", model, {"lexsem": entry})
    restored = PairModel.from_config(model_config, model.state_dict())
    restored.export(tmp_path / "export")
    expected = ("" if is_legacy else "<s>") + ("*[ bank] *" if mark else "[bank]" if is_legacy else "[ bank]")
    encoders = [create_encoder(tmp_path / name) for name in ("model.ckpt", "export")]
    for builder in (restored.processor.builder, *(encoder.inputs for encoder in encoders)):
        assert get_input_text(builder, Usage.whole("bank")) == expected


@pytest.mark.parametrize("architecture", ["bert", "xlm-roberta"])
def test_target_of_only_unknown_tokens_is_missing(tiny_model, architecture):
    encoder = create_encoder(tiny_model(architecture))
    usages = [UNKNOWN_USAGE, Usage.from_marks("the [[鳄 bank]] is near")]
    results = [
        encoder.embed(usages, "all"),
        encoder.embed_pairs([usages], together=True)[0],
        encoder.decompose(usages),
        encoder.log_probabilities(usages),
    ]
    for values in results:
        assert np.isnan(values[0]).all() and np.isfinite(values[1]).all()
    assert encoder.missing == {"鳄 鱼": len(results)}
    assert not encoder.has_vector("鳄 鱼") and encoder.has_vector("bank")
    # The window covers the whole text, and has tokens that are in the vocabulary.
    window, sentence = (encoder.with_scope(kind).embed([UNKNOWN_USAGE]) for kind in ("window", "sentence"))
    np.testing.assert_allclose(window, sentence, equal_nan=False)


def test_causal_score_of_an_unknown_target_is_missing(tiny_model, tmp_path):
    config = transformers.AutoConfig.from_pretrained(tiny_model("llama"))
    transformers.AutoModelForCausalLM.from_config(config).save_pretrained(tmp_path)
    transformers.AutoTokenizer.from_pretrained(tiny_model("llama")).save_pretrained(tmp_path)
    encoder = create_encoder(tmp_path)
    assert np.isnan(score_sentences(encoder, [UNKNOWN_USAGE, USAGE])).tolist() == [True, False]
    assert encoder.missing == {"鳄 鱼": 1}
