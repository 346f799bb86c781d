"""An optimized forward pass for models with BERT's architecture.

The tokens of a batch are concatenated, so nothing is padded or masked. Query, key and value are one matrix product,
weights are packed once for the CPU's kernels, and the last block's feed-forward module gets only the requested rows.
"""

from collections.abc import Callable, Sequence
from itertools import groupby
from typing import Any, NamedTuple

import torch
from torch import nn
from torch.nn import functional

from lexsem.encoders.transformer.inputs import ModelInput
from lexsem.encoders.transformer.linear import FeedForward, Linear, LinearLayer, fuse_linear_layers

_MODEL_TYPES = ("bert", "roberta", "xlm-roberta", "camembert", "electra", "distilbert")


def has_bert_architecture(config: Any) -> bool:
    """Returns whether `BertNetwork` supports the model of a `transformers` config."""
    return (
        config.model_type in _MODEL_TYPES
        and (config.activation if config.model_type == "distilbert" else config.hidden_act) == "gelu"
        and not getattr(config, "is_decoder", False)
        and getattr(config, "position_embedding_type", "absolute") == "absolute"
    )


class BlockModules(NamedTuple):
    """The modules of one Transformer block, under names that are the same for all supported model types."""

    query: nn.Linear
    key: nn.Linear
    value: nn.Linear
    output_projection: nn.Linear
    attention_norm: nn.LayerNorm
    up_projection: nn.Linear
    down_projection: nn.Linear
    output_norm: nn.LayerNorm


def get_block_modules(model: Any) -> list[BlockModules]:
    """Returns the modules of each block of a `transformers` model with BERT's architecture."""
    if model.config.model_type == "distilbert":
        blocks = model.transformer.layer
        paths = "attention.q_lin attention.k_lin attention.v_lin attention.out_lin sa_layer_norm"
        paths += " ffn.lin1 ffn.lin2 output_layer_norm"
    else:
        blocks = model.encoder.layer
        paths = "attention.self.query attention.self.key attention.self.value attention.output.dense"
        paths += " attention.output.LayerNorm intermediate.dense output.dense output.LayerNorm"
    return [BlockModules(*map(block.get_submodule, paths.split())) for block in blocks]


class BertNetwork:
    """An inference network with the weights of a `transformers` model, whose layer norms it casts in place."""

    def __init__(self, model: Any, bf16: bool) -> None:
        self.dtype = torch.bfloat16 if bf16 else torch.float32
        self.embeddings, self.projection = model.embeddings, getattr(model, "embeddings_project", None)
        head_count = model.config.num_attention_heads
        self.blocks = [_Block(modules, head_count, self.dtype) for modules in get_block_modules(model)]

    def embed_inputs(
        self, inputs: Sequence[ModelInput], device: torch.device
    ) -> tuple[torch.Tensor, list[tuple[int, int]]]:
        """Returns layer 0 as [tokens, dimension], and (input count, length) for each run of equally long inputs."""
        shapes, embeddings = [], []
        for _, group in groupby(inputs, key=lambda item: len(item.ids)):
            token_ids, type_ids = torch.tensor(list(group), device=device).unbind(dim=1)
            shapes.append((token_ids.shape[0], token_ids.shape[1]))
            segments = {"token_type_ids": type_ids} if hasattr(self.embeddings, "token_type_embeddings") else {}
            embeddings.append(self.embeddings(input_ids=token_ids, **segments).flatten(0, 1))
        states = torch.cat(embeddings)
        return self.projection(states) if self.projection else states, shapes

    def __call__(self, inputs: Sequence[ModelInput], rows: torch.Tensor, layers: Sequence[int]) -> torch.Tensor:
        """Returns [rows, layers, dimension]. `rows` are indices into the concatenated tokens of `inputs`."""
        states, shapes = self.embed_inputs(inputs, rows.device)
        states_by_layer, last_layer = {0: states[rows]}, max(layers)
        states = states.to(self.dtype)
        for layer, block in enumerate(self.blocks[:last_layer], start=1):
            context = block.compute_attention(states, shapes)
            if layer == last_layer:
                states_by_layer[layer] = block.compute_output(context[rows], states[rows])
            else:
                states = block.compute_output(context, states)
                if layer in layers:
                    states_by_layer[layer] = states[rows]
        return torch.stack([states_by_layer[layer].float() for layer in layers], dim=1)


class _Block:
    """One Transformer block. `quantize_model` replaces its linear layers and its feed-forward module."""

    def __init__(self, modules: BlockModules, head_count: int, dtype: torch.dtype) -> None:
        self.head_count = head_count
        self.query_key_value: LinearLayer = Linear(fuse_linear_layers(modules.query, modules.key, modules.value), dtype)
        self.output_projection: LinearLayer = Linear(modules.output_projection, dtype)
        self.feed_forward: Callable[[torch.Tensor], torch.Tensor] = FeedForward(
            modules.up_projection, modules.down_projection, dtype
        )
        self.attention_norm, self.output_norm = modules.attention_norm.to(dtype), modules.output_norm.to(dtype)

    def compute_attention(self, states: torch.Tensor, shapes: list[tuple[int, int]]) -> torch.Tensor:
        """Returns the heads' concatenated outputs [tokens, dimension]. `shapes` is from `BertNetwork.embed_inputs`."""
        groups = self.query_key_value(states).split([count * length for count, length in shapes])
        contexts = []
        for group, shape in zip(groups, shapes, strict=True):
            query, key, value = group.view(*shape, 3, self.head_count, -1).permute(2, 0, 3, 1, 4)
            context = functional.scaled_dot_product_attention(query, key, value)
            contexts.append(context.transpose(1, 2).reshape(len(group), -1))
        return torch.cat(contexts) if len(contexts) > 1 else contexts[0]

    def compute_output(self, context: torch.Tensor, states: torch.Tensor) -> torch.Tensor:
        """Returns the block's output for its input `states` and their `context` from `compute_attention`."""
        states = self.attention_norm(self.output_projection.apply_with_residual(context, states))
        return self.output_norm(self.feed_forward(states))
