import shutil
from dataclasses import replace

import huggingface_hub
import pytest
import torch
import transformers

from lexsem import InputError, Usage, load
from lexsem.checkpoints.digests import DIGESTS_FILE
from lexsem.checkpoints.files import Checkpoint, build_header, write_model
from lexsem.encoders.model_reference import ModelReference
from lexsem.encoders.transformer.pretrained import PretrainedModel
from lexsem.models.definitions.adapters import add_adapters, find_frozen_weight_names, merge_adapters
from lexsem.models.definitions.pretrained_config import PretrainedDefinitionConfig
from lexsem.records import DefinedUsage, Entry
from lexsem.splits.definitions import DefinitionSplitConfig

GLOSS = "the niño is near Œuf"
ENTRIES = [
    Entry("bank", GLOSS, split="train"),
    Entry("ice", "the niño is in the river", split="validation"),
    Entry("cream", "the ø is near", split="test"),
]


@pytest.fixture
def base_directory(request, tiny_model, tmp_path):
    """A T5 with tied embeddings, a BART, or by default a T5 whose two matrices differ, as Flan-T5's do."""
    directory, variant = shutil.copytree(tiny_model("t5"), tmp_path / "base"), getattr(request, "param", "untied")
    config = transformers.AutoConfig.from_pretrained(directory)
    if variant == "untied":
        model = transformers.AutoModelForSeq2SeqLM.from_pretrained(directory)
        model.lm_head.weight = torch.nn.Parameter(torch.randn_like(model.lm_head.weight) / 4)
        model.config.scale_decoder_outputs = False
        model.save_pretrained(directory)
    elif variant == "bart":
        sizes = {"layers": 1, "attention_heads": 2, "ffn_dim": 8}
        sizes = {f"{stack}_{key}": size for stack in ("encoder", "decoder") for key, size in sizes.items()}
        config = transformers.BartConfig(vocab_size=config.vocab_size, d_model=16, scale_embedding=True, **sizes)
        transformers.BartForConditionalGeneration(config).save_pretrained(directory)
    return directory


def build_model(name, **settings):
    config = PretrainedDefinitionConfig(name=str(name), prompt="the {word}", **{"lora_rank": 2} | settings)
    splits = DefinitionSplitConfig().split_records(ENTRIES)
    return config.build_model(splits, config.build_processor(splits)).eval(), config, splits


def compute_logits(model):
    return model(model.processor.collate(model.processor.encode([DefinedUsage(Usage.whole("niño"), GLOSS)])))


def perturb_trainable_weights(model):
    for parameter in model.parameters():
        if parameter.requires_grad:
            parameter.data += 0.1 * torch.randn_like(parameter)


def save_model(model, path):
    write_model(path, model, build_header(model, {"trainer": {"precision": "32-true"}}, {}, model.training_digests))
    return path


@pytest.mark.parametrize("base_directory", ["untied", "tied", "bart"], indirect=True)
@pytest.mark.parametrize("rank", [2, None])
def test_checkpoint_and_export_reproduce_logits(base_directory, tmp_path, rank):
    model, _, _ = build_model(base_directory, lora_rank=rank)
    perturb_trainable_weights(model)
    expected_logits = compute_logits(model)
    loaded_model = load(save_model(model, tmp_path / "model.ckpt"), "cpu")
    torch.testing.assert_close(compute_logits(loaded_model), expected_logits, atol=1e-4, rtol=0)

    for directory, exported_model in ((tmp_path / "training", model), (tmp_path / "loaded", loaded_model)):
        exported_model.export(directory)
        inputs = transformers.AutoTokenizer.from_pretrained(directory)(
            "the niño", text_target=GLOSS, return_tensors="pt"
        )
        logits = transformers.AutoModelForSeq2SeqLM.from_pretrained(directory)(**inputs).logits
        torch.testing.assert_close(logits, expected_logits, atol=1e-4, rtol=0)
        assert (directory / DIGESTS_FILE).exists()
    assert torch.equal(compute_logits(model), expected_logits)


def test_adapters_merge_into_decoder_only_model(tiny_model):
    """GPT-2 stores its linear layers transposed."""
    trained_model, model = (transformers.AutoModelForCausalLM.from_pretrained(tiny_model("gpt2")) for _ in range(2))
    add_adapters(trained_model, 2, [7])
    perturb_trainable_weights(trained_model)
    frozen_names, ids = find_frozen_weight_names(trained_model), torch.tensor([[7, 8, 9]])
    weights = {name: tensor for name, tensor in trained_model.state_dict().items() if name not in frozen_names}
    merge_adapters(model, weights, [7])
    torch.testing.assert_close(model(ids).logits, trained_model(ids).logits, atol=1e-4, rtol=0)


def test_run_stores_only_trained_tensors(tiny_run, tiny_model):
    for name in ("best", "last"):
        checkpoint = Checkpoint.read(tiny_run("pretrained") / f"checkpoints/{name}.ckpt")
        assert all(".lora_" in key or ".trainable_tokens_delta." in key for key in checkpoint.weights)
        assert checkpoint.model_config["base_model"]["name"] == str(tiny_model("t5").resolve())


def test_added_characters_come_from_training_split(base_directory):
    model, _, splits = build_model(base_directory)
    tokenizer = model.processor.gloss_tokenizer
    assert set(map(tokenizer.id_to_token, model.processor.added_token_ids)) == {"ñ", "Œ"}
    assert splits.ledger.notes["characters added to the tokenizer"] == 2
    assert splits.ledger.notes["held-out glosses with a character that the tokenizer lacks"] == 1


def test_added_embeddings_start_from_unaccented_letter_and_get_gradients(base_directory):
    model, _, _ = build_model(base_directory)
    base_model, backbone = transformers.AutoModelForSeq2SeqLM.from_pretrained(base_directory), model.network.backbone
    added_id, letter_id = map(model.processor.gloss_tokenizer.token_to_id, "ñn")
    input_matrix, output_matrix = base_model.shared.weight, base_model.lm_head.weight
    torch.testing.assert_close(backbone.shared.weight[added_id], input_matrix[letter_id])
    torch.testing.assert_close(
        backbone.lm_head.weight[added_id], (output_matrix[letter_id] + output_matrix.mean(0)) / 2
    )
    assert torch.equal(backbone.lm_head.weight[: len(output_matrix)], output_matrix)

    compute_logits(model).square().sum().backward()
    gradients = [parameter.grad for name, parameter in model.named_parameters() if "trainable_tokens" in name]
    assert [bool(gradient[model.processor.added_token_ids.index(added_id)].any()) for gradient in gradients] == [
        True
    ] * 2


def test_changed_or_missing_base_directory_is_rejected(base_directory, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    model, config, splits = build_model("base")
    path = save_model(model, tmp_path / "model.ckpt")
    monkeypatch.chdir(base_directory)
    load(path)
    with (base_directory / "config.json").open("a") as file:
        file.write("\n")
    with pytest.raises(InputError, match="has changed since the checkpoint was trained"):
        load(path)
    with pytest.raises(InputError, match="has changed since the checkpoint was trained"):
        config.restore_model(splits, model.processor, model.get_config())
    monkeypatch.chdir(tmp_path)
    shutil.rmtree(base_directory)
    with pytest.raises(InputError, match=r"pretrained model, but the directory .*base does not exist"):
        load(path)


def test_hub_reference_opens_its_commit_after_main_has_moved(tiny_model, tmp_path, monkeypatch):
    monkeypatch.setattr(huggingface_hub.constants, "HF_HUB_CACHE", str(tmp_path))
    monkeypatch.setattr(huggingface_hub.constants, "HF_HUB_OFFLINE", True)
    repository, old_commit, new_commit = tmp_path / "models--tests--tiny", "a" * 40, "b" * 40
    shutil.copytree(tiny_model("t5"), repository / "snapshots" / old_commit)
    shutil.copytree(tiny_model("gpt2"), repository / "snapshots" / new_commit)
    (repository / "refs").mkdir()
    (repository / "refs/main").write_text(old_commit)
    reference = ModelReference.from_source(PretrainedModel("tests/tiny"))
    assert reference == ModelReference("tests/tiny", revision=old_commit)

    (repository / "refs/main").write_text(new_commit)
    assert PretrainedModel("tests/tiny").config.model_type == "gpt2"
    model = reference.open_source(PretrainedModel).load_with_head(
        transformers.AutoModelForSeq2SeqLM, "an encoder-decoder"
    )
    assert model.config.model_type == "t5"
    with pytest.raises(InputError, match=f"needs revision {'c' * 40} of the pretrained model tests/tiny"):
        replace(reference, revision="c" * 40).open_source(PretrainedModel)
    monkeypatch.chdir(tmp_path)
    shutil.copytree(tiny_model("t5"), "tests/tiny")
    with pytest.raises(InputError, match="a local path has that name"):
        reference.open_source(PretrainedModel)


def test_resumed_run_without_base_reference_stores_all_weights(base_directory):
    model, config, splits = build_model(base_directory)
    restored_model = config.restore_model(splits, model.processor, model.get_config() | {"base_model": None})
    assert restored_model.get_base_weight_names() == set()
    assert restored_model.state_dict().keys() == model.state_dict().keys()


def test_checkpoint_without_a_trained_tensor_is_rejected(base_directory):
    model, config, splits = build_model(base_directory)
    weights = {name: tensor for name, tensor in model.state_dict().items() if "lora_B" not in name}
    with pytest.raises(InputError, match=r"has no tensor .*lora_B"):
        type(model).from_config(model.get_config(), weights)
    with pytest.raises(InputError, match="has no tensor"):
        config.build_module(splits, model.processor).on_load_checkpoint({"state_dict": {}})


@pytest.mark.parametrize("marking", ["add", "select"])
def test_export_with_marking_is_rejected(tiny_model, tmp_path, marking):
    with pytest.raises(InputError, match=f"model.marking={marking} cannot be exported"):
        build_model(tiny_model("t5"), marking=marking)[0].export(tmp_path)
    assert not any(tmp_path.iterdir())


def test_export_does_not_overwrite_a_directory(base_directory):
    with pytest.raises(InputError, match="is in use"):
        build_model(base_directory)[0].export(base_directory)
