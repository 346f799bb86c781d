"""peft's trainable tokens, with a forward pass that does not copy the embedding matrix."""

from typing import Any

import torch
from peft.tuners.trainable_tokens import TrainableTokensLayer
from torch import nn


class TokenAdapter(TrainableTokensLayer):
    """Replaces the outputs of an embedding or a language modeling head for the trainable tokens.

    peft builds the whole matrix and its gradient in each step, which slows Flan-T5 small by a third on a CPU.
    """

    def forward(self, x: torch.Tensor, *args: Any, **kwargs: Any) -> torch.Tensor:
        (name,) = self.active_adapters
        rows, token_ids = self.trainable_tokens_delta[name], torch.tensor(self.token_indices[name], device=x.device)
        output = self.base_layer(x, *args, **kwargs)
        if isinstance(self.base_layer, nn.Linear):
            bias = None if self.base_layer.bias is None else self.base_layer.bias[token_ids]
            return output.index_copy(-1, token_ids, nn.functional.linear(x, rows, bias).to(output.dtype))
        is_trainable, row_indices = (x[..., None] == token_ids).max(dim=-1)
        embeddings, scale = nn.functional.embedding(row_indices, rows), self._get_embed_scale()
        if scale is not None:
            embeddings = embeddings * scale
        return torch.where(is_trainable[..., None], embeddings.to(output.dtype), output)
