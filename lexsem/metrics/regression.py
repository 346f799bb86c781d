"""Streaming least squares."""

import math

import torch


class LinearFit:
    """Accumulates the moments of inputs and outputs, from which it computes the r² of a linear regression."""

    def __init__(self) -> None:
        self.count = 0
        self._offsets: list[torch.Tensor] = []
        self._moments: list[torch.Tensor] = []

    def add(self, inputs: torch.Tensor, outputs: torch.Tensor) -> None:
        """Adds a batch of `inputs`, [items, features], and their `outputs`, [items, targets]."""
        if not len(inputs):
            return
        # The first batch's means are subtracted, since float32 products would otherwise lose the variance.
        self._offsets = self._offsets or [inputs.mean(dim=0), outputs.mean(dim=0)]
        x, y = inputs - self._offsets[0], outputs - self._offsets[1]
        batch_moments = (x.sum(dim=0), y.sum(dim=0), x.T @ x, x.T @ y, y.square().sum(dim=0))
        if self._moments:
            for total, moment in zip(self._moments, batch_moments, strict=True):
                total.add_(moment)
        else:
            self._moments = [moment.double() for moment in batch_moments]
        self.count += len(x)

    def compute_r2(self) -> float:
        """Returns the adjusted r², averaged over the outputs with equal weights, or NaN with too few items."""
        x, y, xx, xy, yy = self._moments
        xx, xy, yy = xx - x.outer(x) / self.count, xy - x.outer(y) / self.count, yy - y.square() / self.count
        if self.count <= len(x) + 1:
            return math.nan
        scale = xx.diagonal().clamp(min=1e-30).rsqrt()
        xx, xy = xx * scale.outer(scale), xy * scale[:, None]
        # A layer norm's outputs lie on a hyperplane, so their covariance matrix is singular.
        r2 = (xy * (torch.linalg.pinv(xx, rtol=1e-7, hermitian=True) @ xy)).sum(dim=0) / yy
        return 1 - float((1 - r2).nanmean()) * (self.count - 1) / (self.count - len(x) - 1)
