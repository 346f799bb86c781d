"""Exact nearest neighbours by cosine, in bounded memory."""

import torch
from torch.nn.functional import normalize

_COSINE_CHUNK_SIZE = 1 << 23
_MIN_CHUNK_ROWS = 64


def find_nearest(queries: torch.Tensor, candidates: torch.Tensor) -> torch.Tensor:
    """Returns [queries], the index of each query's nearest candidate. Both arguments are [rows, dimension]."""
    candidates = normalize(candidates, dim=1)
    chunk_size = max(_COSINE_CHUNK_SIZE // len(candidates), _MIN_CHUNK_ROWS)
    return torch.cat([(chunk @ candidates.T).max(dim=1).indices for chunk in queries.split(chunk_size)])
