"""The decomposition of models with BERT's architecture."""

from collections.abc import Sequence
from typing import Any

import torch

from lexsem.encoders.terms import ATTENTION, FEED_FORWARD
from lexsem.encoders.transformer.bert_family import BertNetwork, get_block_modules
from lexsem.encoders.transformer.decomposition.accumulator import FeedForwardHook, TermAccumulator
from lexsem.encoders.transformer.inputs import ModelInput


class PostNormDecomposer(BertNetwork):
    """The decomposer for models that apply a layer norm after each residual connection."""

    def __init__(self, model: Any, bf16: bool) -> None:
        # Attention weights sum to 1, so the value bias reaches the output projection unchanged.
        self.biases = [
            (modules.output_projection(modules.value.bias), modules.down_projection.bias)
            for modules in get_block_modules(model)
        ]
        super().__init__(model, bf16)

    def compute_terms(
        self,
        inputs: Sequence[ModelInput],
        rows: torch.Tensor,
        layers: Sequence[int],
        feed_forward_hook: FeedForwardHook | None = None,
    ) -> torch.Tensor:
        """Returns the terms [rows, layers, 4, dimension], in the order of `TERMS`.

        Args:
            inputs: One batch.
            rows: Indices into the concatenated tokens of `inputs`.
            layers: Non-negative layer indices.
            feed_forward_hook: Is called after each block's feed-forward module.
        """
        norm, norm_inputs = self.embeddings.LayerNorm, []
        with norm.register_forward_pre_hook(lambda _, arguments: norm_inputs.append(arguments[0].flatten(0, 1))):
            states, shapes = self.embed_inputs(inputs, rows.device)
        embeddings = torch.cat(norm_inputs)[rows]
        accumulator = TermAccumulator(embeddings, layers, self.dtype == torch.bfloat16)
        accumulator.apply_norm(norm, embeddings)
        if self.projection:
            accumulator.apply_projection(self.projection)
        accumulator.record_layer(0)
        selection = slice(None) if len(rows) == len(states) else rows
        states = states.to(self.dtype)
        for index, block in enumerate(self.blocks[: max(layers)]):
            attention_bias, feed_forward_bias = self.biases[index]
            outputs = block.output_projection.apply_with_residual(block.compute_attention(states, shapes), states)
            accumulator.add_sublayer(ATTENTION, states[selection], outputs[selection], attention_bias)
            accumulator.apply_norm(block.attention_norm, outputs[selection])
            states = block.attention_norm(outputs)
            outputs = block.feed_forward(states)
            accumulator.add_sublayer(FEED_FORWARD, states[selection], outputs[selection], feed_forward_bias)
            accumulator.apply_norm(block.output_norm, outputs[selection])
            if feed_forward_hook:
                feed_forward_hook(index, states[selection].float(), outputs[selection].float() - states[selection])
            states = block.output_norm(outputs)
            accumulator.record_layer(index + 1)
        return accumulator.layer_terms
