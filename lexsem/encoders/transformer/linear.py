"""Linear layers for inference. On the CPU, oneDNN fuses the matrix product with the operation after it."""

from functools import cache
from typing import NamedTuple, Protocol

import torch
from torch import nn
from torch.nn import functional

PACKING_ROW_COUNT = 1024  # The batch size, in tokens, that packed weights are optimized for.


class LinearWeights(NamedTuple):
    """The parameters of a linear layer: `weight` [outputs, inputs] and `bias` [outputs]."""

    weight: torch.Tensor
    bias: torch.Tensor


class LinearLayer(Protocol):
    """A linear layer on [rows, inputs], in floating point or quantized."""

    def __call__(self, inputs: torch.Tensor) -> torch.Tensor: ...

    def apply_with_residual(self, inputs: torch.Tensor, residual: torch.Tensor) -> torch.Tensor:
        """Returns `self(inputs) + residual`."""


def fuse_linear_layers(*layers: nn.Linear) -> LinearWeights:
    """Returns the parameters of one layer whose output is the concatenation of the outputs of `layers`."""
    return LinearWeights(torch.cat([layer.weight for layer in layers]), torch.cat([layer.bias for layer in layers]))


def _should_pack_weights(dtype: torch.dtype) -> bool:
    # With AVX2, the unpacked float32 product is about 20% faster.
    if dtype == torch.float32 and torch.backends.cpu.get_cpu_capability() == "AVX2":
        return False
    return has_packed_operators(dtype)


@cache
def has_packed_operators(dtype: torch.dtype) -> bool:
    """Returns whether torch's private oneDNN operators exist in this build and give correct results for `dtype`."""
    operators, ones = torch.ops.mkldnn, torch.ones(4, 4, dtype=dtype)
    try:
        if not torch.backends.mkldnn.is_available() or not (
            dtype == torch.float32 or operators._is_mkldnn_bf16_supported()
        ):
            return False
        weight = operators._reorder_linear_weight(ones, PACKING_ROW_COUNT)
        outputs = (
            operators._linear_pointwise(ones, weight, ones[0], "none", [], ""),
            operators._linear_pointwise(ones, weight, ones[0], "gelu", [], "none"),
            operators._linear_pointwise.binary(ones, ones, weight, ones[0], "add") - 1,
        )
    except AttributeError, RuntimeError:
        return False
    return all(torch.allclose(output, 5 * ones, atol=0.05) for output in outputs)


class Linear:
    """A floating-point `LinearLayer`, whose weight is packed for oneDNN where that is faster."""

    def __init__(self, layer: nn.Linear | LinearWeights, dtype: torch.dtype) -> None:
        self.weight, self.bias = layer.weight.to(dtype), layer.bias.to(dtype)
        self.is_packed = self.weight.is_cpu and _should_pack_weights(dtype)
        if self.is_packed:
            self.weight = torch.ops.mkldnn._reorder_linear_weight(self.weight, PACKING_ROW_COUNT)

    def __call__(self, inputs: torch.Tensor) -> torch.Tensor:
        if self.is_packed:
            return torch.ops.mkldnn._linear_pointwise(inputs, self.weight, self.bias, "none", [], "")
        return functional.linear(inputs, self.weight, self.bias)

    def apply_with_gelu(self, inputs: torch.Tensor) -> torch.Tensor:
        """Returns `gelu(self(inputs))`."""
        if self.is_packed:
            return torch.ops.mkldnn._linear_pointwise(inputs, self.weight, self.bias, "gelu", [], "none")
        return functional.gelu(self(inputs))

    def apply_with_residual(self, inputs: torch.Tensor, residual: torch.Tensor) -> torch.Tensor:
        """Returns `self(inputs) + residual`."""
        if self.is_packed:
            return torch.ops.mkldnn._linear_pointwise.binary(inputs, residual, self.weight, self.bias, "add")
        return self(inputs).add_(residual)


class FeedForward:
    """A feed-forward module with GELU, including its residual connection."""

    def __init__(
        self, up_projection: nn.Linear | LinearWeights, down_projection: nn.Linear | LinearWeights, dtype: torch.dtype
    ) -> None:
        self.up_projection, self.down_projection = Linear(up_projection, dtype), Linear(down_projection, dtype)

    def __call__(self, states: torch.Tensor) -> torch.Tensor:
        return self.down_projection.apply_with_residual(self.up_projection.apply_with_gelu(states), states)
