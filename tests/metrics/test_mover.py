import string

import numpy as np
import pytest
import torch
from scipy.stats import wasserstein_distance_nd
from transformers import AutoModel, AutoTokenizer

from lexsem import Encoder
from lexsem.metrics.mover import compute_mover_scores


def test_mover_scores_match_scipy_wasserstein_distance(tiny_model):
    directory = tiny_model("distilbert")
    model, tokenizer = AutoModel.from_pretrained(directory), AutoTokenizer.from_pretrained(directory)

    def embed_tokens(text):
        inputs = tokenizer(text, return_tensors="pt")
        mask = [not token.startswith("##") and token not in list(string.punctuation) for token in inputs.tokens()]
        return torch.nn.functional.normalize(model(**inputs)[0][0], dim=1).detach().numpy()[mask]

    predictions, references = ["well-known rivers", "", "The Café"], ["the bank is near", "ice cream", "the cafe"]
    expected = [
        1 - wasserstein_distance_nd(embed_tokens(prediction), embed_tokens(reference))
        for prediction, reference in zip(predictions, references, strict=True)
    ]
    scores = compute_mover_scores(Encoder(directory, precision=32), predictions, references)
    np.testing.assert_allclose(scores, expected, atol=2e-3)
    assert scores[2] == pytest.approx(1, abs=2e-3) and scores[0] < 0.9
