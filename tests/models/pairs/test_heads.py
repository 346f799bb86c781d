import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from lexsem.models.pairs.heads import CosineDistance


@pytest.mark.parametrize("margin", [0, 0.3])
def test_cosdist_loss_matches_cosine_embedding_loss(margin):
    vectors, labels = torch.randn(40, 2, 3, generator=torch.Generator().manual_seed(0)), torch.arange(40) % 2
    head = CosineDistance(margin)
    expected = torch.nn.CosineEmbeddingLoss(margin)(vectors[:, 0], vectors[:, 1], 2 * labels - 1)
    torch.testing.assert_close(head.compute_loss(head(vectors), labels), expected)


@given(st.lists(st.tuples(st.integers(-5, 5), st.integers(0, 1)), min_size=1))
def test_calibrate_finds_the_most_accurate_threshold(rows):
    cosines, labels = torch.tensor(rows).T
    head = CosineDistance(0)
    head.calibrate(cosines / 5, labels)
    best_count = max(((cosines > threshold) == labels).sum() for threshold in range(-6, 6))
    assert (head.predict_labels(cosines / 5)[0] == labels).sum() == best_count
