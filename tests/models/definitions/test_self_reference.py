import pytest
import torch
from tokenizers import decoders

from lexsem.models.definitions.config import GenerationConfig
from lexsem.models.definitions.self_reference import SelfReferenceConstraint
from lexsem.processors.vocabularies import END, START, train_subword_tokenizer
from tests import tiny_models

TOKENIZER = train_subword_tokenizer(["un chat on . d'un"] * 2, 300)


@pytest.mark.parametrize(
    ("headword", "text", "is_blocked"),
    [
        ("chat", "un chat", True),
        ("chat", "un Chats", True),
        ("eau", "un d'eau", True),
        ("pomme de terre", "une pomme de terre", True),
        ("chat", "un achat", False),
        ("chat", "un chaton", False),
        ("pomme de terre", "de terre", False),
    ],
)
def test_constraint_masks_only_word_boundaries_after_headword(headword, text, is_blocked):
    token_ids, constraint = (
        torch.tensor([TOKENIZER.encode(text).ids]),
        SelfReferenceConstraint(TOKENIZER, [headword], "fr"),
    )
    [scores] = constraint([0], token_ids, torch.zeros(1, TOKENIZER.get_vocab_size()))
    boundary_ids = [END, TOKENIZER.token_to_id("."), TOKENIZER.token_to_id("Ġun")]
    assert scores[boundary_ids].isinf().tolist() == [is_blocked] * 3
    assert scores[TOKENIZER.token_to_id("o")] == 0


def test_constraint_recognizes_sentencepiece_word_starts():
    tokenizer = tiny_models.build_tokenizer("sentencepiece")
    tokenizer.decoder = decoders.Metaspace()
    token_ids = torch.tensor([tokenizer.encode("the bank", add_special_tokens=False).ids])
    constraint = SelfReferenceConstraint(tokenizer, ["bank"], "en")
    [scores] = constraint([0], token_ids, torch.zeros(1, tokenizer.get_vocab_size() + 3))
    word_start_ids = [token_id for token, token_id in tokenizer.get_vocab().items() if token.startswith("▁")]
    assert scores[[*word_start_ids, -1]].isinf().all()
    assert scores[tokenizer.token_to_id("e")] == 0


@pytest.mark.parametrize("beams", [1, 3])
@pytest.mark.parametrize("is_blocked", [True, False])
def test_define_blocks_self_reference(build_module, beams, is_blocked):
    generation = GenerationConfig(beams, max_tokens=8, no_repeat_ngram=0, block_self_reference=is_blocked)
    model = build_module(generation=generation).model
    bias = torch.zeros(model.processor.gloss_tokenizer.get_vocab_size())
    bias[model.processor.gloss_tokenizer.token_to_id("Ġbois")] = 100
    model.network.backbone.lm_head.bias = torch.nn.Parameter(bias)
    bois_gloss, fer_gloss = model.define(["bois", "fer"])
    assert fer_gloss.split() == ["bois"] * 8
    assert ("bois" in bois_gloss.split()) is not is_blocked

    model.generation = GenerationConfig(beams, max_tokens=8, no_repeat_ngram=2)
    assert "bois bois bois" not in model.define(["fer"])[0]


def test_greedy_decoding_does_not_extend_the_headword_into_another_word(build_module, monkeypatch):
    model = build_module(generation=GenerationConfig(beams=1, max_tokens=4)).model
    tokenizer = model.processor.gloss_tokenizer
    headword_id, other_id, suffix_id = map(tokenizer.token_to_id, ("Ġbois", "Ġobjet", "z"))
    logits = torch.full((tokenizer.get_vocab_size(),) * 2, -30.0)  # [previous token, next token]
    logits[:, END] = 0
    logits[START, [headword_id, other_id]] = torch.tensor([1.0, 0.5])
    logits[headword_id, suffix_id] = -10
    monkeypatch.setattr(model.network, "decode", lambda memory, input_ids, cache: logits[input_ids])
    assert model.define(["bois", "fer"]) == ["objet", "bois"]
