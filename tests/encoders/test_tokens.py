import pytest
import torch

from lexsem import Encoder
from lexsem.encoders import tokens


@pytest.mark.parametrize(("max_bytes", "expected_call_count"), [(1 << 30, 1), (100, 2)])
def test_repeated_tokens_are_equal_whether_buffered_or_recomputed(
    tiny_model, monkeypatch, max_bytes, expected_call_count
):
    encoder, groups, calls = Encoder(tiny_model()), [["the river bank"], ["ice cream"], ["the ice"]], []
    expected = list(tokens.stream_tokens(encoder, groups))
    monkeypatch.setattr(tokens, "_MAX_BUFFER_BYTES", max_bytes)
    monkeypatch.setattr(tokens, "stream_tokens", lambda *_: calls.append(1) or iter(expected))
    repeated = tokens.BufferedTokenStream(encoder, groups)
    for _ in range(2):
        assert torch.equal(*(torch.cat([group.vectors for group in stream]) for stream in (repeated, expected)))
    assert len(calls) == expected_call_count
