import numpy as np
import pytest
import torch
from transformers import AutoModel, AutoTokenizer

from lexsem import Encoder, InputError, Usage
from lexsem.encoders.transformer import int8
from lexsem.encoders.transformer.bert_family import get_block_modules
from lexsem.metrics.cosines import compute_cosine
from lexsem.runtime.devices import has_native_bf16

USAGES = [*Usage.from_all_marks("the [[river]] [[bank]] is near"), Usage.from_marks("un [[été]] à la banque")]
needs_bf16 = pytest.mark.skipif(not has_native_bf16(torch.device("cpu")), reason="int8 needs a CPU with native bf16")


def embed_all_layers(directory, precision, usages=USAGES, **options):
    return Encoder(directory, precision=precision, device="cpu", **options).embed(usages, "all")


@needs_bf16
@pytest.mark.parametrize("architecture", ["bert", "roberta", "distilbert", "electra"])
def test_int8_is_close_to_float32_and_cached_separately_from_bf16(tiny_model, architecture):
    vectors = {precision: embed_all_layers(tiny_model(architecture), precision) for precision in ("bf16", "int8", 32)}
    assert compute_cosine(vectors["int8"], vectors[32]).min() > 0.998
    assert not np.array_equal(vectors["int8"], vectors["bf16"])


@needs_bf16
def test_int8_tolerates_an_outlier_channel_and_neuron(tiny_model, tmp_path):
    model = AutoModel.from_pretrained(tiny_model()).requires_grad_(False)
    for modules in get_block_modules(model):
        for producer, consumer in (
            (modules.value, modules.output_projection),
            (modules.up_projection, modules.down_projection),
        ):
            producer.weight[3] *= 300
            producer.bias[3] *= 300
            consumer.weight[:, 3] /= 300
    model.save_pretrained(tmp_path)
    AutoTokenizer.from_pretrained(tiny_model()).save_pretrained(tmp_path)
    assert compute_cosine(embed_all_layers(tmp_path, "int8"), embed_all_layers(tmp_path, 32)).min() > 0.998


@needs_bf16
def test_int8_vector_does_not_depend_on_its_batch(tiny_model):
    batched, unbatched = (
        embed_all_layers(tiny_model(), "int8", usages, cache=False) for usages in (USAGES, USAGES[-1:])
    )
    assert compute_cosine(batched[-1], unbatched[0]).min() > 0.9999


@needs_bf16
def test_int8_rejects_a_model_with_low_cosine(tiny_model, monkeypatch):
    monkeypatch.setattr(int8, "_CHANNEL_HEADROOM", 1000)
    with pytest.raises(InputError, match=r"a mean cosine of 0\.\d+ .* Use precision=auto"):
        embed_all_layers(tiny_model(), "int8", cache=False)


def test_int8_rejects_unsupported_models_and_hardware(tiny_model, monkeypatch):
    with pytest.raises(InputError, match="BERT's architecture"):
        embed_all_layers(tiny_model("gpt2"), "int8")
    monkeypatch.setattr(torch.cpu, "get_capabilities", lambda: {"avx512_bf16": False})
    with pytest.raises(InputError, match="native bf16"):
        embed_all_layers(tiny_model(), "int8")
