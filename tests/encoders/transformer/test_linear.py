from types import SimpleNamespace

import pytest
import torch

from lexsem.encoders.transformer.linear import FeedForward, has_packed_operators


@pytest.mark.parametrize("capability", ["AVX2", "AVX512"])
def test_feed_forward_matches_torch_with_and_without_packing(monkeypatch, capability):
    monkeypatch.setattr(torch.backends.cpu, "get_cpu_capability", lambda: capability)
    torch.manual_seed(0)
    up_projection, down_projection, states = torch.nn.Linear(8, 24), torch.nn.Linear(24, 8), torch.randn(5, 8)
    with torch.inference_mode():
        module = FeedForward(up_projection, down_projection, torch.float32)
        assert module.up_projection.is_packed is (capability == "AVX512" and torch.backends.mkldnn.is_available())
        torch.testing.assert_close(module.up_projection(states), up_projection(states))
        torch.testing.assert_close(
            module(states), states + down_projection(torch.nn.functional.gelu(up_projection(states)))
        )


def test_has_packed_operators_detects_missing_operators(monkeypatch):
    monkeypatch.setattr(torch.ops, "mkldnn", SimpleNamespace())
    assert not has_packed_operators.__wrapped__(torch.float32)
    assert not has_packed_operators.__wrapped__(torch.bfloat16)
