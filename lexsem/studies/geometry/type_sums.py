"""Sums of token vectors by word type."""

from collections.abc import Sequence

import torch


class TypeSums:
    """Running sums of token vectors, for each word type and each of `cells` subgroups of its tokens.

    Attributes:
        row_by_type: The row of each type in `counts`, `squared_norms` and `sums`.
    """

    def __init__(self, dimension: int, cells: int = 1) -> None:
        self.row_by_type: dict[str, int] = {}
        self._table = torch.zeros(1024, cells, dimension + 2, dtype=torch.float64)

    def add_tokens(self, types: Sequence[str], vectors: torch.Tensor, cells: torch.Tensor | int = 0) -> None:
        """Adds [tokens, dim] `vectors` to the rows of `types`, in one cell or in one for each token."""
        rows = torch.tensor([self.row_by_type.setdefault(name, len(self.row_by_type)) for name in types])
        while len(self.row_by_type) > len(self._table):
            self._table = torch.cat([self._table, torch.zeros_like(self._table)])
        vectors = vectors.double()
        values = torch.column_stack([torch.ones(len(vectors)), vectors.square().sum(dim=1), vectors])
        self._table.flatten(0, 1).index_add_(0, rows * self._table.shape[1] + cells, values)

    @property
    def counts(self) -> torch.Tensor:
        """[types, cells]: the number of tokens."""
        return self._table[: len(self.row_by_type), :, 0]

    @property
    def squared_norms(self) -> torch.Tensor:
        """[types, cells]: the sum of the vectors' squared norms."""
        return self._table[: len(self.row_by_type), :, 1]

    @property
    def sums(self) -> torch.Tensor:
        """[types, cells, dim]: the sum of the vectors."""
        return self._table[: len(self.row_by_type), :, 2:]
