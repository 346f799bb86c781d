import torch

from lexsem.models.vectors.electra import Electra, build_electra_processor, sample_tokens
from lexsem.processors.vocabularies import PAD, train_subword_tokenizer

SIZES = {
    "embedding_size": 8,
    "hidden_size": 16,
    "num_hidden_layers": 1,
    "num_attention_heads": 2,
    "intermediate_size": 16,
}


def test_electra_masks_only_subwords_and_replaces_only_masked_tokens():
    torch.manual_seed(0)
    processor = build_electra_processor(train_subword_tokenizer(["the river bank"] * 2, 300), SIZES)
    model = Electra(processor, SIZES, masking=1.0)
    [token_ids] = processor.encode(["the river bank"])
    output = model(torch.tensor([[*token_ids, PAD, PAD]]))
    assert output.masked.item() == output.tokens.item() == len(token_ids) - 2 >= output.replaced.item() > 0
    model.masking = 1e-9
    assert model(torch.tensor([token_ids])).replaced.item() == 0


def test_sample_tokens_follows_the_softmax_distribution():
    torch.manual_seed(0)
    probabilities = torch.tensor([0.1, 0.0, 0.6, 0.3])
    token_ids = sample_tokens(probabilities.log().expand(20_000, -1))
    torch.testing.assert_close(token_ids.bincount() / len(token_ids), probabilities, atol=0.015, rtol=0)
