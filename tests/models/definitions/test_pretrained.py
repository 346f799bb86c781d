import pytest
import torch
import transformers

from lexsem import InputError, Usage
from lexsem.models.definitions.model import DefinitionModel
from lexsem.models.definitions.pretrained import restore_encoder_decoder
from lexsem.models.definitions.pretrained_config import PretrainedDefinitionConfig
from lexsem.models.definitions.scratch import build_backbone
from lexsem.records import Entry
from lexsem.splits.definitions import DefinitionSplitConfig
from tests import toy

USAGES = [Usage.from_marks("near the river [[banks]] in the ice", "bank"), Usage.whole("cream")]
ENTRIES = [
    Entry(f"{first} {second}", f"the {second} is near {first}") for first in "abceiklmn" for second in "heirstuvw"
]


def build_model(name, entries=ENTRIES, **settings):
    config, splits = PretrainedDefinitionConfig(name=name, **settings), DefinitionSplitConfig().split_records(entries)
    return config.build_model(splits, config.build_processor(splits))


def test_prompt_marks_headword_and_target(tiny_model):
    processor = build_model(tiny_model("t5"), prompt="{example} the {word} is", window=1).processor

    def join_tokens(token_ids):
        return "".join(map(processor.source_tokenizer.id_to_token, token_ids)).replace("▁", " ")

    sources = processor.encode_sources(USAGES)
    texts = [join_tokens(source.ids) for source in sources]
    assert texts == ["<s> river banks in the bank is</s>", "<s> the cream is</s>"]
    marked_ids = [[token_id for token_id, mark in zip(*source, strict=True) if mark] for source in sources]
    assert [join_tokens(token_ids).replace(" ", "") for token_ids in marked_ids] == ["banksbank", "cream"]


def test_prompt_without_word_field_is_rejected(tiny_model):
    with pytest.raises(InputError, match="it needs"):
        build_model(tiny_model("t5"), prompt="{lemma}")


def test_untrained_model_matches_transformers(tiny_model):
    model = build_model(tiny_model("t5"), prompt="the {word}")
    tokenizer = transformers.AutoTokenizer.from_pretrained(tiny_model("t5"))
    reference = transformers.AutoModelForSeq2SeqLM.from_pretrained(tiny_model("t5"))
    nats, token_counts = model.compute_surprisal(USAGES, ["ice", "the river is near"])
    loss = reference(**tokenizer("the cream", text_target="the river is near", return_tensors="pt")).loss
    assert nats[1] / token_counts[1] == pytest.approx(loss.item(), abs=1e-4)


@pytest.mark.parametrize("marking", ["none", "add", "select"])
@pytest.mark.parametrize("rank", [2, None])
def test_from_config_merges_adapters(tiny_model, marking, rank):
    model = build_model(tiny_model("t5"), marking=marking, lora_rank=rank, prompt="{example} {word}")
    trainable_weights = {name: weight for name, weight in model.named_parameters() if weight.requires_grad}
    assert all("lora_" in name or "markers" in name for name in trainable_weights) == bool(rank)
    initial_nats, _ = model.compute_surprisal(USAGES, ["ice"] * 2)
    for weight in trainable_weights.values():
        weight.data += 0.1 * torch.randn_like(weight)
    restored_model = DefinitionModel.from_config(model.get_config(), model.state_dict())
    expected_nats, _ = model.compute_surprisal(USAGES, ["ice"] * 2)
    assert restored_model.compute_surprisal(USAGES, ["ice"] * 2)[0] == pytest.approx(expected_nats, abs=1e-3)
    assert expected_nats != pytest.approx(initial_nats, abs=1e-3)
    assert not any("lora_" in name for name in restored_model.state_dict())


def test_decoder_only_model_is_rejected(tiny_model):
    with pytest.raises(InputError, match=r"decoder-only model\. Use experiment=defmod_llm"):
        build_model(tiny_model("gpt2"))


def test_encoder_only_model_is_rejected(tiny_model):
    with pytest.raises(InputError, match="not an encoder-decoder"):
        build_model(tiny_model("roberta"))


@pytest.mark.parametrize("model_type", ["m2m_100", "bart"])
def test_restore_encoder_decoder_reproduces_logits(model_type):
    backbone, ids = build_backbone(toy.BACKBONE | {"model_type": model_type}, 50).eval(), torch.tensor([[7, 8, 9]])
    restored_backbone = restore_encoder_decoder(backbone.config.to_dict(), backbone.state_dict()).eval()
    expected = backbone(ids, decoder_input_ids=ids).logits
    assert torch.equal(restored_backbone(ids, decoder_input_ids=ids).logits, expected)
