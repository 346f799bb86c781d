import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.distance import cdist

from lexsem.metrics import ranks
from lexsem.metrics.ranks import rank_by_cosine


@given(st.integers(0, 1000), st.integers(1, 40))
def test_rank_by_cosine_matches_full_matrix_with_duplicate_targets(seed, count):
    rng = np.random.default_rng(seed)
    rows = rng.integers(10, size=count)
    table, predictions = rng.standard_normal((10, 6), np.float32), rng.standard_normal((count, 6), np.float32)
    distances = cdist(predictions, table, "cosine")[:, rows]
    closer_counts, identical_counts = rank_by_cosine(predictions, table[rows])
    assert closer_counts.tolist() == (distances < distances.diagonal()[:, None]).sum(axis=1).tolist()
    assert (closer_counts + identical_counts).tolist() == (distances <= distances.diagonal()[:, None]).sum(
        axis=1
    ).tolist()


def test_rank_by_cosine_is_independent_of_chunk_size(monkeypatch):
    predictions, targets = np.random.default_rng(0).standard_normal((2, 700, 4), np.float32)
    expected = rank_by_cosine(predictions, targets).closer_counts
    monkeypatch.setattr(ranks, "_COSINE_CHUNK_SIZE", 1)
    assert rank_by_cosine(predictions, targets).closer_counts.tolist() == expected.tolist()


def test_rank_by_cosine_ranks_zero_and_nan_predictions_last():
    predictions = np.array([[0, 0, 0], [np.nan, 1, 0], [0, 0, 1]], np.float32)
    assert rank_by_cosine(predictions, np.eye(3, dtype=np.float32)).closer_counts.tolist() == [2, 2, 0]
