from dataclasses import replace

import numpy as np
import pytest
import torch
from transformers import AutoModelForCausalLM, AutoTokenizer

from lexsem.checkpoints.files import Checkpoint
from lexsem.checkpoints.loading import load
from lexsem.errors import InputError
from lexsem.models.definitions.config import GenerationConfig
from lexsem.models.language_models.config import LanguageModelConfig
from lexsem.models.language_models.model import DecoderDefinitionModel
from lexsem.processors.chat_prompts import ChatPromptConfig, clean_reply
from lexsem.records import Entry, Usage
from lexsem.splits.definitions import DefinitionSplitConfig
from tests import tiny_models

pytestmark = pytest.mark.usefixtures("float32_cpu")

USAGES = [Usage("the river bank is near", 10, 14), Usage.whole("café"), Usage("un été à la banque", 3, 6)]
GLOSSES = ["land near the river", "a bar", "saison"]
UNCONSTRAINED = GenerationConfig(beams=1, max_tokens=8, no_repeat_ngram=0, block_self_reference=False)


@pytest.fixture(scope="module")
def splits():
    return DefinitionSplitConfig().split_records(
        [Entry(f"mot{index}", f"sens {'a' * index}") for index in range(40)], language="fr"
    )


@pytest.fixture
def build_model(splits, tiny_model):
    def build_untrained_model(name=None, **settings):
        config = LanguageModelConfig(name=str(name or tiny_model("chat")), **{"generation": UNCONSTRAINED} | settings)
        torch.manual_seed(0)
        return config.build_model(splits, config.build_processor(splits))

    return build_untrained_model


def perturb_trainable_weights(model):
    for parameter in model.parameters():
        if parameter.requires_grad:
            parameter.data += 0.1 * torch.randn_like(parameter)
    return model


def generate_reference_glosses(directory, model, **options):
    """Returns the glosses that `transformers` generates for `USAGES`, one at a time."""
    tokenizer, network = AutoTokenizer.from_pretrained(directory), AutoModelForCausalLM.from_pretrained(directory)
    glosses = []
    for usage, prompt in zip(USAGES, model.processor.prompter.build_prompts(USAGES), strict=True):
        inputs = tokenizer.apply_chat_template(prompt.messages, add_generation_prompt=True, return_tensors="pt")
        token_ids = network.generate(**inputs, max_new_tokens=8, **options)[0, inputs["input_ids"].shape[1] :]
        glosses.append(clean_reply(tokenizer.decode(token_ids, skip_special_tokens=True), usage.headword))
    return glosses


@pytest.mark.parametrize(("architecture", "beams"), [("llama", 1), ("llama", 3), ("gpt2", 1), ("qwen3", 1)])
def test_padded_batch_equals_transformers_on_single_items(build_model, tmp_path, architecture, beams):
    directory = tiny_models.save_tiny_chat_model(tmp_path, architecture)
    model = build_model(directory, generation=replace(UNCONSTRAINED, beams=beams), prompt=ChatPromptConfig(shots=1))
    assert model.define(USAGES) == generate_reference_glosses(directory, model, num_beams=beams)

    tokenizer, network = AutoTokenizer.from_pretrained(directory), AutoModelForCausalLM.from_pretrained(directory)
    nats, token_counts = model.compute_surprisal(USAGES, GLOSSES)
    for index, prompt in enumerate(model.processor.prompter.build_prompts(USAGES)):
        prompt_length = len(tokenizer.apply_chat_template(prompt.messages, add_generation_prompt=True)["input_ids"])
        chat = [*prompt.messages, {"role": "assistant", "content": GLOSSES[index]}]
        token_ids = tokenizer.apply_chat_template(chat, return_tensors="pt")["input_ids"][:, :-1]  # Drops "\n".
        labels = token_ids.where(torch.arange(token_ids.shape[1]) >= prompt_length, -100)
        assert token_counts[index] == token_ids.shape[1] - prompt_length
        assert nats[index] / token_counts[index] == pytest.approx(network(token_ids, labels=labels).loss.item(), 1e-4)


@pytest.mark.parametrize("beams", [1, 2])
def test_constrained_glosses_do_not_depend_on_batch(build_model, beams):
    generation = GenerationConfig(beams=beams, max_tokens=8, repetition_penalty=1.5, no_repeat_ngram=2)
    model = perturb_trainable_weights(build_model(generation=generation, marking="add"))
    assert model.define(USAGES) == model.define(USAGES, batch_size=1)


def test_constraint_gets_source_indices_of_whole_batch(build_model):
    def force_source_token(source_indices, token_ids, scores):
        forced_ids = torch.tensor(source_indices)[:, None] + 10
        return scores.masked_fill(torch.arange(scores.shape[1]) != forced_ids, -torch.inf)

    model = build_model()
    source = model.processor.collate_sources(model.processor.encode_sources(USAGES))
    generation = replace(UNCONSTRAINED, beams=32, max_tokens=2)  # Two sources fill one call of `generate`.
    replies = model.network.generate_replies(source, generation, force_source_token)
    assert [next(reply.token_ids[1] for reply in row if len(reply.token_ids) == 2) for row in replies] == [10, 11, 12]


def test_output_projection_runs_only_at_gloss_positions(build_model, splits):
    model, shapes = build_model(), []
    model.network.backbone.lm_head.register_forward_hook(lambda _, inputs, output: shapes.append(output.shape[:2]))
    batch = model.processor.collate(model.processor.encode(splits["train"][:3]))
    model(batch)
    assert shapes == [batch.labels.shape]


def test_markers_start_at_zero_and_cover_definiendum(build_model):
    model = build_model(marking="add")
    (source,) = model.processor.encode_sources(USAGES[:1])
    marked_ids = [token_id for token_id, mark in zip(*source, strict=True) if mark]
    assert model.processor.chat_format.tokenizer.decode(marked_ids) == " bankbank"
    unmarked_nats = build_model().compute_surprisal(USAGES, GLOSSES)[0]
    np.testing.assert_allclose(model.compute_surprisal(USAGES, GLOSSES)[0], unmarked_nats, rtol=1e-5)
    model.network.markers.weight.data[1] = torch.randn(32)
    assert not np.allclose(model.compute_surprisal(USAGES, GLOSSES)[0], unmarked_nats, rtol=1e-5)


def test_gradient_checkpointing_recomputes_layers_and_keeps_gradients(build_model, splits):
    def compute_gradients(gradient_checkpointing):
        model, calls = perturb_trainable_weights(build_model(gradient_checkpointing=gradient_checkpointing)).train(), []
        model.network.backbone.model.layers[0].mlp.register_forward_pre_hook(lambda *_: calls.append(1))
        model(model.processor.collate(model.processor.encode(splits["train"][:3]))).square().mean().backward()
        return [parameter.grad for parameter in model.parameters() if parameter.requires_grad], len(calls)

    (expected, plain_call_count), (gradients, call_count) = compute_gradients(False), compute_gradients(True)
    torch.testing.assert_close(gradients, expected)
    assert (plain_call_count, call_count) == (1, 2)


def test_model_without_chat_template_gets_plain_format(build_model, tmp_path):
    model = build_model(tiny_models.save_tiny_chat_model(tmp_path, "gpt2", chat_template=None))
    processor, tokenizer = model.processor, model.processor.chat_format.tokenizer
    assert tokenizer.decode(processor.encode_sources([Usage.whole("café")])[0].ids) == (
        'Reply with one short dictionary definition in French.\nDefine "café".\nDefinition:'
    )
    assert tokenizer.decode(processor.encode_glosses(["a bar"])[0]) == " a bar\n"


def test_special_token_in_gloss_is_ordinary_text(build_model):
    (token_ids,) = build_model().processor.encode_glosses(["the </s> tag"])
    assert token_ids.index(2) == len(token_ids) - 1


@pytest.mark.parametrize("length_penalty", [1.0, 2.0])
def test_hypotheses_have_mean_log_probabilities(build_model, length_penalty):
    model = build_model()
    source = model.processor.collate_sources(model.processor.encode_sources(USAGES[:1]))
    generation = replace(UNCONSTRAINED, beams=3, length_penalty=length_penalty)
    for reply in next(model.network.generate_replies(source, generation)):
        labels = torch.tensor([[*reply.token_ids, 2][:8]])
        token_ids = torch.cat([source.ids, labels], dim=1)
        loss = model.network.backbone(token_ids, labels=torch.cat([source.ids * 0 - 100, labels], dim=1)).loss
        assert reply.log_probability == pytest.approx(-loss.item(), 1e-4)


def test_candidates_and_sense_scores_have_one_row_for_each_input(build_model):
    model = build_model()
    candidates = model.generate_candidates([USAGES[:2], ["été"]], k=2)
    assert [len({candidate.gloss for candidate in row}) for row in candidates] == [2, 2]
    assert [scores.shape for scores in model.score_senses(USAGES[:2], [GLOSSES, GLOSSES[:1]])] == [(3,), (1,)]
    assert model.define([]) == []


@pytest.mark.parametrize("settings", [{}, {"lora_rank": None}, {"marking": "add", "prompt": ChatPromptConfig(shots=2)}])
def test_restored_model_equals_trained_model(build_model, settings):
    model = perturb_trainable_weights(build_model(**settings))
    base_names = model.get_base_weight_names()
    weights = {name: tensor for name, tensor in model.state_dict().items() if name not in base_names}
    restored = DecoderDefinitionModel.from_config(model.get_config(), weights)
    np.testing.assert_allclose(
        restored.compute_surprisal(USAGES, GLOSSES), model.compute_surprisal(USAGES, GLOSSES), rtol=1e-4
    )


def test_trained_checkpoint_stores_adapters_and_exports(lexsem, files, tiny_model, tmp_path):
    lexsem(
        "train",
        "experiment=defmod_llm",
        "data=dictionary",
        f"data.path={files}/english.csv",
        "datamodule.fractions=[2,1,1]",
        f"model.name={tiny_model('chat')}",
        "model.generation.max_tokens=2",
        "model.optimization.lr=0.05",
        "evaluation.judge=null",
        "trainer.max_steps=2",
        "logger.mode=disabled",
        f"hydra.run.dir={tmp_path}",
    )
    path = tmp_path / "checkpoints/best.ckpt"
    assert all(".lora_" in name for name in Checkpoint.read(path).weights)
    model = load(path, generation=vars(UNCONSTRAINED))
    model.export(tmp_path / "exported")
    assert model.define(USAGES) == generate_reference_glosses(tmp_path / "exported", model)
    assert model.define(USAGES) != generate_reference_glosses(tiny_model("chat"), model)


@pytest.mark.parametrize(("architecture", "message"), [("t5", "defmod_pretrained"), ("bert", "not a decoder-only")])
def test_other_architecture_raises(build_model, tiny_model, architecture, message):
    with pytest.raises(InputError, match=message):
        build_model(tiny_model(architecture))


def test_prompt_longer_than_context_raises(build_model, tmp_path):
    model = build_model(tiny_models.save_tiny_chat_model(tmp_path, "gpt2", context_length=40))
    with pytest.raises(InputError, match=r"context length is 40\. Reduce model\.prompt\.shots"):
        model.define(USAGES)


def test_template_without_system_role_raises(build_model, tmp_path):
    check = "{% if messages[0].role == 'system' %}{{ raise_exception('System role not supported') }}{% endif %}"
    directory = tiny_models.save_tiny_chat_model(tmp_path, chat_template=check + tiny_models.CHAT_TEMPLATE)
    with pytest.raises(InputError, match=r"System role not supported.*model\.prompt\.instruction=null"):
        build_model(directory).define(USAGES)
