import numpy as np
import pytest
import torch

from lexsem import Usage
from lexsem.records import DefinedUsage

MARKINGS = ["add", "select", "none"]
USAGE = Usage("Voici le bamoette du jour", 9, 17)
GLOSS = "Petit objet de bois."
T5 = {"model_type": "t5", "d_model": 16, "d_kv": 8, "d_ff": 32, "num_layers": 1, "num_heads": 2}
BART = {"model_type": "bart", "d_model": 16, "encoder_layers": 1, "decoder_layers": 1}


@pytest.mark.parametrize("settings", [{}, {"backbone": T5}, {"backbone": BART}], ids=["default", "t5", "bart"])
@pytest.mark.parametrize("marking", ["select", "add"])
def test_select_restricts_cross_attention_to_marked_tokens(build_module, marking, settings):
    model = build_module(marking=marking, **settings).model
    batch = model.processor.collate(model.processor.encode([DefinedUsage(USAGE, GLOSS)]))
    states = []
    model.network.backbone.get_encoder().register_forward_hook(lambda *call: states.append(call[-1][0]))
    [gradient] = torch.autograd.grad(model(batch).square().sum(), states)
    attended_mask = gradient.abs().sum(dim=-1) > 0
    assert 0 < batch.source.marks.count_nonzero() < batch.source.mask.sum()
    assert torch.equal(attended_mask, batch.source.marks.bool() if marking == "select" else batch.source.mask)
    assert len(model.define([USAGE])) == 1


@pytest.mark.parametrize("prefix", [True, False])
@pytest.mark.parametrize("marking", MARKINGS)
def test_marking_ignores_example_only_if_none(build_module, marking, prefix):
    model = build_module(marking=marking, prefix=prefix).model
    usages = [USAGE, Usage("bamoette enfin", 0, 8), Usage.whole("bamoette")]
    distinct_nats = {model.compute_surprisal([usage], [GLOSS])[0].item() for usage in usages}
    assert len(distinct_nats) == (1 if marking == "none" else 3)


def test_add_distinguishes_targets_in_one_sentence(build_module):
    model = build_module(prefix=False).model
    first, second = model.compute_surprisal([USAGE, Usage(USAGE.text, 21, 25)], [GLOSS] * 2)[0]
    assert abs(first - second) > 0.01


@pytest.mark.parametrize("marking", MARKINGS)
def test_predictions_are_independent_of_padding_and_order(build_module, splits, marking):
    model = build_module(marking=marking).model
    usages, glosses = zip(*((item.usage, item.gloss) for item in splits["test"]), strict=True)
    unbatched_glosses = [model.define([usage])[0] for usage in usages]
    assert len(set(unbatched_glosses)) > 1
    assert model.define(usages) == model.define(usages[::-1], batch_size=5)[::-1] == unbatched_glosses
    unbatched_nats, _ = model.compute_surprisal(usages, glosses, batch_tokens=1)
    np.testing.assert_allclose(model.compute_surprisal(usages, glosses)[0], unbatched_nats, rtol=1e-5)
