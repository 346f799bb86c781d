"""Static int8 quantization of the matrix products of models with BERT's architecture.

Naive quantization destroys the vectors, because a few channels and neurons are tens of times as large as the others.
The channels' ranges are therefore migrated into the weights (SmoothQuant, Xiao et al. 2023), and the outlier neurons
stay in bf16 (LLM.int8(), Dettmers et al. 2022). Scales are calibrated once, so a vector does not depend on its batch,
and GELU is fused into a matrix product.
"""

import math
from typing import Any

import torch

from lexsem.encoders.transformer.bert_family import BertNetwork, BlockModules, get_block_modules
from lexsem.encoders.transformer.inputs import InputBuilder, ModelInput
from lexsem.encoders.transformer.linear import PACKING_ROW_COUNT, FeedForward, LinearWeights, fuse_linear_layers
from lexsem.errors import InputError

# The outlier channels and neurons are the same for any text, so a few sentences suffice to find them.
_CALIBRATION_TEXTS = (
    "The old ferry left at dawn, and nobody on the quay waved.",
    "Prices rose by 4.5% in 1998; wages, however, did not (see Table 3).",
    "“Why won't you tell me?” she asked.",
    "Boil the lentils, drain them well, and stir in some oil.",
    "Il faut un mot pour chaque chose, y una cosa para cada palabra.",
    "Это слово значит 水 или نهر.",
    "bank",
)
_MIN_COSINE = 0.99
_MIGRATION_STRENGTH = 0.7  # SmoothQuant's alpha
_CHANNEL_HEADROOM, _NEURON_HEADROOM = 1.1, 1.5  # Values are clipped at this multiple of the calibration range.
_NEURONS_PER_OUTLIER = 24
_GELU_MINIMUM = -0.17


def has_int8_operators() -> bool:
    """Returns whether this build of torch has the private oneDNN operators for int8."""
    return all(hasattr(torch.ops.onednn, name) for name in ("qlinear_prepack", "qlinear_pointwise"))


def quantize_model(model: Any, builder: InputBuilder) -> BertNetwork:
    """Returns an int8 network for a `transformers` model on the CPU. `builder` tokenizes the calibration texts.

    Raises:
        InputError: If the mean cosine between its int8 and bf16 vectors of those texts is below 0.99.
    """
    network, inputs = BertNetwork(model, bf16=True), _build_calibration_inputs(builder)
    states, shapes = network.embed_inputs(inputs, model.device)
    states = states.bfloat16()
    for block, modules in zip(network.blocks, get_block_modules(model), strict=True):
        assert isinstance(block.feed_forward, FeedForward)
        context = block.compute_attention(states, shapes)
        attention_output = block.attention_norm(block.output_projection.apply_with_residual(context, states))
        activations = block.feed_forward.up_projection.apply_with_gelu(attention_output)
        output = block.output_norm(
            block.feed_forward.down_projection.apply_with_residual(activations, attention_output)
        )
        block.query_key_value = _SmoothedLinear(fuse_linear_layers(modules.query, modules.key, modules.value), states)
        block.output_projection = _SmoothedLinear(modules.output_projection, context)
        block.feed_forward = _MixedPrecisionFeedForward(modules, attention_output, activations)
        states = output
    int8_states = network(inputs, torch.arange(len(states)), [len(network.blocks)])[:, 0]
    if not (cosine := torch.cosine_similarity(int8_states, states.float()).mean()) >= _MIN_COSINE:
        raise InputError(
            f"With precision=int8, this model's vectors have a mean cosine of {cosine:.3f} with its bf16 vectors, "
            f"which is below {_MIN_COSINE}. Use precision=auto."
        )
    return network


def _build_calibration_inputs(builder: InputBuilder) -> list[ModelInput]:
    """Returns an input for each text, and one for a pair of long texts, which covers later positions and segment 1."""
    pair = [" ".join(_CALIBRATION_TEXTS), " ".join(_CALIBRATION_TEXTS[::-1])]
    return [text_input.input for text_input in builder.encode_texts([*([text] for text in _CALIBRATION_TEXTS), pair])]


class _Int8Linear:
    """A linear layer on uint8 inputs, in which `code` represents `(code - zero_point) * scale`. Outputs are bf16."""

    def __init__(self, weight: torch.Tensor, bias: torch.Tensor, scale: float, zero_point: int) -> None:
        weight_scales = weight.abs().amax(dim=1).clamp(min=1e-12) / 127
        int8_weight = (weight / weight_scales[:, None]).round_().to(torch.int8)
        packed_weight = torch.ops.onednn.qlinear_prepack(int8_weight, [PACKING_ROW_COUNT, weight.shape[1]])
        self.operands = (scale, zero_point, packed_weight, weight_scales, torch.zeros(len(weight), dtype=torch.long))
        self.bias = bias

    def __call__(self, codes: torch.Tensor) -> torch.Tensor:
        output_format = (1.0, 0, torch.bfloat16)
        return torch.ops.onednn.qlinear_pointwise(codes, *self.operands, self.bias, *output_format, "none", [], "")

    def apply_with_gelu(self, codes: torch.Tensor, output_scale: float, output_zero_point: int) -> torch.Tensor:
        """Returns the activations as uint8 codes."""
        output_format = (output_scale, output_zero_point, torch.uint8)
        return torch.ops.onednn.qlinear_pointwise(codes, *self.operands, self.bias, *output_format, "gelu", [], "none")

    def apply_with_residual(self, codes: torch.Tensor, residual: torch.Tensor) -> torch.Tensor:
        output_format, addition = (1.0, 0, torch.bfloat16), (1.0, 0, "add", 1.0)
        return torch.ops.onednn.qlinear_pointwise.binary(
            codes, *self.operands, residual, self.bias, *output_format, *addition, "none", [], ""
        )


class _SmoothedLinear:
    """A `LinearLayer` that quantizes each input channel with its mean and step size, both folded into the weights."""

    def __init__(self, layer: torch.nn.Linear | LinearWeights, calibration_inputs: torch.Tensor) -> None:
        means = calibration_inputs.float().mean(dim=0)
        ranges = (calibration_inputs.float() - means).abs().amax(dim=0)
        ranges = ranges.clamp(min=ranges.median() + 1e-6)
        factors = ranges**_MIGRATION_STRENGTH / layer.weight.norm(dim=0).clamp(min=1e-6) ** (1 - _MIGRATION_STRENGTH)
        steps = factors * (ranges / factors).max() * _CHANNEL_HEADROOM / 127
        self.scale, self.shift = 1 / steps, 128.5 - means / steps  # The extra 0.5 makes the integer cast round.
        self.linear = _Int8Linear(layer.weight * steps, layer.bias + layer.weight @ means, 1.0, 128)

    def quantize_inputs(self, inputs: torch.Tensor) -> torch.Tensor:
        # torch vectorizes neither mixed dtypes nor a direct cast from float to uint8.
        return torch.addcmul(self.shift, inputs.float(), self.scale).clamp_(0, 255).int().byte()

    def __call__(self, inputs: torch.Tensor) -> torch.Tensor:
        return self.linear(self.quantize_inputs(inputs))

    def apply_with_residual(self, inputs: torch.Tensor, residual: torch.Tensor) -> torch.Tensor:
        return self.linear.apply_with_residual(self.quantize_inputs(inputs), residual)


class _MixedPrecisionFeedForward:
    """A feed-forward module whose neurons with the largest calibration `activations` run in bf16, the rest in int8."""

    def __init__(self, modules: BlockModules, calibration_inputs: torch.Tensor, activations: torch.Tensor) -> None:
        up, down, maxima = modules.up_projection, modules.down_projection, activations.amax(dim=0)
        outlier_count = math.ceil(len(maxima) / _NEURONS_PER_OUTLIER)
        outliers, inliers = maxima.argsort(descending=True).tensor_split([outlier_count])
        self.outlier_module = FeedForward(
            LinearWeights(up.weight[outliers], up.bias[outliers]),
            LinearWeights(down.weight[:, outliers], down.bias),
            torch.bfloat16,
        )
        self.scale = (maxima[inliers].max().item() * _NEURON_HEADROOM - _GELU_MINIMUM) / 255
        self.zero_point = math.ceil(-_GELU_MINIMUM / self.scale)
        self.up_projection = _SmoothedLinear(LinearWeights(up.weight[inliers], up.bias[inliers]), calibration_inputs)
        self.down_projection = _Int8Linear(
            down.weight[:, inliers], torch.zeros_like(down.bias), self.scale, self.zero_point
        )

    def __call__(self, states: torch.Tensor) -> torch.Tensor:
        codes = self.up_projection.quantize_inputs(states)
        activations = self.up_projection.linear.apply_with_gelu(codes, self.scale, self.zero_point)
        return self.down_projection.apply_with_residual(activations, self.outlier_module(states))
