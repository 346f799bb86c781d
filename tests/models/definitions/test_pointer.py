import torch
from transformers import DynamicCache, EncoderDecoderCache

from lexsem.models.definitions.pointer import Pointer


def test_pointer_adds_unmasked_positions_to_their_tokens():
    torch.manual_seed(0)
    pointer, logits, states, source = Pointer(4), torch.randn(1, 1, 6), torch.randn(1, 1, 4), torch.randn(1, 4, 4)
    ids, mask = torch.tensor([[2, 5, 2, 3]]), torch.tensor([[True, True, True, False]])
    bias, bonus = pointer.bonus(states[0, 0])
    scores = source[0] @ pointer.query(states[0, 0]) / 2 + bias + bonus * torch.tensor([0, 0, 1, 0])
    expected = logits[0, 0].exp().index_add(0, ids[0, :3], scores[:3].exp())
    assert torch.allclose(pointer(logits, states, torch.tensor([[5]]), source, ids, mask)[0, 0].exp(), expected)


def test_incremental_decoding_matches_teacher_forcing(build_module, splits):
    model = build_module(pointer=True, related_words=1).model
    network, batch = model.network, model.processor.collate(model.processor.encode(splits["test"][:5]))
    input_ids, memory = batch.labels.clamp(min=1)[:, :4], network.encode(batch.source)
    cache = EncoderDecoderCache(DynamicCache(), DynamicCache())
    logits = torch.cat([network.decode(memory, step_ids, cache) for step_ids in input_ids.split(1, dim=1)], dim=1)
    assert torch.allclose(logits, network.decode(memory, input_ids), atol=1e-4)
