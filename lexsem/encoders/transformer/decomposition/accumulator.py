"""The running sums of the four terms."""

from collections.abc import Callable, Sequence

import torch
from torch import nn

from lexsem.encoders.terms import BIAS, INPUT, TERMS

# Takes a block's index, and the inputs and outputs [rows, dimension] of its feed-forward module.
type FeedForwardHook = Callable[[int, torch.Tensor, torch.Tensor], None]


class TermAccumulator:
    """The four terms of the residual stream during a forward pass, starting from `embeddings` [rows, dimension].

    Attributes:
        terms: [4, rows, dimension]. Without `bf16` they are float64, since some models' states reach the thousands.
        layer_terms: [rows, layers, 4, dimension], filled by `record_layer`.
    """

    def __init__(self, embeddings: torch.Tensor, layers: Sequence[int], bf16: bool) -> None:
        self.dtype = torch.float32 if bf16 or embeddings.is_mps else torch.float64  # MPS has no float64.
        self.terms = embeddings.new_zeros((len(TERMS), *embeddings.shape), dtype=self.dtype)
        self.terms[INPUT] = embeddings
        self.layers, self.layer_terms = layers, torch.empty(0)

    def add_sublayer(self, term_index: int, before: torch.Tensor, after: torch.Tensor, bias: torch.Tensor) -> None:
        """Adds the change of the residual stream, `after - before`, to a term, and moves `bias` to the bias term."""
        self.terms[term_index].add_(after).sub_(before).sub_(bias)
        self.terms[BIAS].add_(bias)

    def apply_norm(self, norm: nn.LayerNorm, norm_input: torch.Tensor) -> None:
        """Scales all terms as `norm` scales `norm_input`. Its shift and the subtracted mean go to the bias term."""
        centered = norm_input.to(self.dtype, copy=True)
        mean = centered.mean(dim=1, keepdim=True)
        variance = centered.sub_(mean).square_().mean(dim=1, keepdim=True)
        self.terms[BIAS].sub_(mean)
        self.terms.mul_(variance.add_(norm.eps).rsqrt_() * norm.weight.to(self.dtype))
        if norm.bias is not None:
            self.terms[BIAS].add_(norm.bias)

    def apply_projection(self, linear: nn.Linear) -> None:
        """Multiplies all terms by the weight of `linear`, and adds its bias to the bias term."""
        self.terms = self.terms @ linear.weight.T.to(self.dtype)
        self.terms[BIAS].add_(linear.bias)

    def record_layer(self, layer: int) -> None:
        """Copies the current terms into `layer_terms` if `layer` was requested."""
        if not self.layer_terms.numel():
            term_count, row_count, dimension = self.terms.shape
            self.layer_terms = self.terms.new_empty((row_count, len(self.layers), term_count, dimension))
        for index, requested_layer in enumerate(self.layers):
            if requested_layer == layer:
                self.layer_terms[:, index] = self.terms.transpose(0, 1)
