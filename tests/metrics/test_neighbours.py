import torch
from scipy.spatial.distance import cdist

from lexsem.metrics import neighbours


def test_find_nearest_matches_scipy_across_chunks(monkeypatch):
    monkeypatch.setattr(neighbours, "_COSINE_CHUNK_SIZE", 1)
    queries, candidates = torch.randn(2, 150, 8, generator=torch.Generator().manual_seed(0))
    expected = cdist(queries, candidates, "cosine").argmin(1)
    assert neighbours.find_nearest(queries, candidates).tolist() == expected.tolist()
