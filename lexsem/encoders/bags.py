"""Pools the rows of an embedding matrix."""

from collections.abc import Sequence
from itertools import accumulate, chain
from typing import Literal

import torch


def pool_rows(
    matrix: torch.Tensor, bags: Sequence[Sequence[int]], mode: Literal["mean", "sum"] = "mean"
) -> torch.Tensor:
    """Returns [bags, dimension]: the `mode` of the rows of `matrix` that each bag lists, or zeros for an empty bag."""
    indices = torch.tensor(list(chain.from_iterable(bags)), dtype=torch.long, device=matrix.device)
    offsets = torch.tensor(list(accumulate(map(len, bags), initial=0)), device=matrix.device)
    return torch.nn.functional.embedding_bag(indices, matrix, offsets, mode=mode, include_last_offset=True)
