"""Decomposition of a hidden state into its input, attention, feed-forward and bias terms (Mickus 2022, 6.2).

A sublayer adds to the residual stream and a layer norm scales it, so four running sums can follow the forward pass.
No attention weight is needed: a sublayer's term is what it added to the residual stream, minus its biases.
"""

from typing import Any

from lexsem.encoders.transformer.bert_family import has_bert_architecture
from lexsem.encoders.transformer.decomposition.post_norm import PostNormDecomposer
from lexsem.encoders.transformer.decomposition.pre_norm import LAYOUT_BUILDERS, PreNormDecomposer
from lexsem.errors import InputError

type Decomposer = PostNormDecomposer | PreNormDecomposer


def can_decompose(config: Any) -> bool:
    """Returns whether the model of a `transformers` config has a decomposer."""
    is_pre_norm = config.model_type in LAYOUT_BUILDERS and not getattr(config, "add_cross_attention", False)
    return is_pre_norm or has_bert_architecture(config)


def require_decomposable(name: str, config: Any) -> None:
    """Raises an `InputError` that lists the supported architectures unless `can_decompose(config)`."""
    if not can_decompose(config):
        raise InputError(
            f"{name} ({config.model_type}) cannot be decomposed into terms. Supported are BERT, RoBERTa, XLM-R, "
            "CamemBERT, DistilBERT and ELECTRA encoders with GELU and absolute positions, GPT-2, and ModernBERT."
        )


def create_decomposer(model: Any, bf16: bool) -> Decomposer:
    """Returns the decomposer for a `transformers` model whose config passes `can_decompose`."""
    return PostNormDecomposer(model, bf16) if has_bert_architecture(model.config) else PreNormDecomposer(model, bf16)
