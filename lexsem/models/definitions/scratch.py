"""Builds and initializes the backbone of a model that is trained from scratch."""

from typing import Any

import torch
from torch import nn
from transformers import AutoConfig, AutoModelForSeq2SeqLM, PreTrainedModel

from lexsem.models.definitions.config import Initialization
from lexsem.processors.vocabularies import END, PAD, START

_EMBEDDING_STD = 0.06
_IDENTITY_SCALE = 0.5


def build_backbone(config: dict[str, Any], vocabulary_size: int) -> PreTrainedModel:
    """Returns an encoder-decoder with random weights. `config` has its `model_type` and its config's arguments."""
    token_ids: dict[str, Any] = {
        "pad_token_id": PAD,
        "bos_token_id": START,
        "decoder_start_token_id": START,
        "eos_token_id": END,
    }
    return AutoModelForSeq2SeqLM.from_config(AutoConfig.for_model(**config, vocab_size=vocabulary_size, **token_ids))


@torch.no_grad()
def initialize_weights(backbone: PreTrainedModel, initialization: Initialization) -> None:
    """Reinitializes `backbone` in place. The initialization `backbone` keeps the weights that `transformers` drew."""
    if initialization == "copying":
        _initialize_for_copying(backbone)
    elif initialization == "glorot":
        for module in backbone.modules():
            if isinstance(module, nn.Linear):
                nn.init.xavier_uniform_(module.weight)


def _initialize_for_copying(backbone: Any) -> None:
    """Starts cross-attention near the identity, so that the tied output layer favours the attended source token.

    Many glosses reuse their headword's stem. From random weights, a small model does not learn that in a default run.
    """
    nn.init.normal_(backbone.get_input_embeddings().weight, std=_EMBEDDING_STD)
    for name, weight in backbone.named_parameters():
        if name.endswith(("encoder_attn.v_proj.weight", "encoder_attn.out_proj.weight")):
            weight.diagonal().add_(_IDENTITY_SCALE)
