import numpy as np
import torch

from lexsem import Usage
from lexsem.encoders.trained.character_tokenizer import CharacterTokenizer
from lexsem.encoders.trained.characters import CharacterAutoencoder


def test_tokenizer_lowercases_truncates_and_marks_unknown_characters():
    tokenizer = CharacterTokenizer("abc", longest=3)
    assert tokenizer.encode("Azcb") == [3, tokenizer.UNKNOWN_ID, 5, tokenizer.END_ID]
    assert tokenizer.decode([*tokenizer.encode("Azcb"), 4]) == "a\N{REPLACEMENT CHARACTER}c"


def test_embed_sums_the_states_and_ignores_padding():
    model = CharacterAutoencoder(CharacterTokenizer("abc"), 8, 4)
    token_ids = torch.tensor([model.tokenizer.encode("ab")])
    states, _ = model.encoder(model.character_embedding(token_ids) + model.position_embedding.weight[:3])
    vectors = model.embed(map(Usage.whole, ["AB", "abcabcabc", "ab abcabcabc", "ж" * 99]))[:, 0]
    np.testing.assert_allclose(vectors[0], states[0].sum(dim=0).detach(), atol=1e-6)
    np.testing.assert_allclose(vectors[2], vectors[:2].mean(axis=0), atol=1e-6)
    assert np.isnan(vectors).any(axis=1).tolist() == [False, False, False, True]
    assert model.missing == {"ж" * 99: 1}
