"""The decomposition of GPT-2 and ModernBERT."""

from collections.abc import Sequence
from contextlib import ExitStack
from typing import Any, NamedTuple

import torch
from torch import nn

from lexsem.encoders.terms import ATTENTION, FEED_FORWARD
from lexsem.encoders.transformer.decomposition.accumulator import FeedForwardHook, TermAccumulator
from lexsem.encoders.transformer.generic_network import pad_inputs
from lexsem.encoders.transformer.inputs import ModelInput


class _PreNormBlock(NamedTuple):
    attention_norm: nn.Module
    feed_forward_norm: nn.Module
    attention_bias: torch.Tensor
    feed_forward_bias: torch.Tensor


class _PreNormLayout(NamedTuple):
    embedding_norm: nn.LayerNorm | None
    blocks: list[_PreNormBlock]
    final_norm: nn.LayerNorm


def _build_gpt2_layout(model: Any) -> _PreNormLayout:
    blocks = []
    for block in model.h:
        value_bias = block.attn.c_attn.bias.chunk(3)[2]
        blocks.append(_PreNormBlock(block.ln_1, block.ln_2, block.attn.c_proj(value_bias), block.mlp.c_proj.bias))
    return _PreNormLayout(None, blocks, model.ln_f)


def _build_modernbert_layout(model: Any) -> _PreNormLayout:
    blocks = []
    for block in model.layers:
        attention_bias = block.attn.Wo(_get_bias(block.attn.Wqkv).chunk(3)[2])
        blocks.append(_PreNormBlock(block.attn_norm, block.mlp_norm, attention_bias, _get_bias(block.mlp.Wo)))
    return _PreNormLayout(model.embeddings.norm, blocks, model.final_norm)


def _get_bias(linear: nn.Linear) -> torch.Tensor:
    """Returns zeros for a layer without a bias."""
    return linear(linear.weight.new_zeros(linear.in_features))


LAYOUT_BUILDERS = {"gpt2": _build_gpt2_layout, "modernbert": _build_modernbert_layout}


class PreNormDecomposer:
    """The decomposer for models that apply a layer norm to the input of each sublayer.

    As in their `hidden_states`, the final norm applies only to the last layer. Hooks record the residual stream at
    the input of each norm during the model's forward pass.
    """

    def __init__(self, model: Any, bf16: bool) -> None:
        self.model, self.bf16, self.layout = model, bf16, LAYOUT_BUILDERS[model.config.model_type](model)
        model.config.use_cache = False

    def compute_terms(
        self,
        inputs: Sequence[ModelInput],
        rows: torch.Tensor,
        layers: Sequence[int],
        feed_forward_hook: FeedForwardHook | None = None,
    ) -> torch.Tensor:
        """Returns the terms [rows, layers, 4, dimension]. The arguments are as for `PostNormDecomposer`."""
        embedding_norm, blocks, final_norm = self.layout
        norms = [*filter(None, [embedding_norm]), *(norm for block in blocks for norm in block[:2]), final_norm]
        residuals = self._record_norm_inputs(inputs, rows, norms)
        accumulator = TermAccumulator(residuals[0], layers, self.bf16)
        if embedding_norm:
            accumulator.apply_norm(embedding_norm, residuals.pop(0))
        accumulator.record_layer(0)
        for index, block in enumerate(blocks[: max(layers)]):
            block_input, after_attention, block_output = residuals[2 * index : 2 * index + 3]
            accumulator.add_sublayer(ATTENTION, block_input, after_attention, block.attention_bias)
            accumulator.add_sublayer(FEED_FORWARD, after_attention, block_output, block.feed_forward_bias)
            if feed_forward_hook:
                feed_forward_hook(index, block.feed_forward_norm(after_attention), block_output - after_attention)
            if index + 1 == len(blocks):
                accumulator.apply_norm(final_norm, block_output)
            accumulator.record_layer(index + 1)
        return accumulator.layer_terms

    def _record_norm_inputs(
        self, inputs: Sequence[ModelInput], rows: torch.Tensor, norms: Sequence[nn.Module]
    ) -> list[torch.Tensor]:
        arguments = pad_inputs(self.model, inputs)
        token_indices = arguments["attention_mask"].nonzero()[rows].unbind(dim=1)
        norm_inputs: list[torch.Tensor] = []

        def record_input(_: nn.Module, args: tuple[torch.Tensor, ...]) -> None:
            norm_inputs.append(args[0][token_indices].float())

        with ExitStack() as hooks, torch.autocast(self.model.device.type, torch.bfloat16, enabled=self.bf16):
            for norm in norms:
                hooks.enter_context(norm.register_forward_pre_hook(record_input))
            self.model(**arguments)
        return norm_inputs
