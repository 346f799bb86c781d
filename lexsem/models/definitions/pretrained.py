"""Loads a pretrained encoder-decoder as a definition model's backbone, with optional LoRA adapters."""

from typing import Any

import torch
from tokenizers import Tokenizer
from transformers import (
    MODEL_FOR_CAUSAL_LM_MAPPING,
    MODEL_FOR_MASKED_LM_MAPPING,
    AutoModelForSeq2SeqLM,
    PreTrainedModel,
    TokenizersBackend,
)
from transformers.activations import NewGELUActivation

from lexsem.encoders.model_reference import ModelReference
from lexsem.encoders.transformer.pretrained import PretrainedModel
from lexsem.errors import InputError
from lexsem.models.definitions.adapters import merge_adapters, restore_backbone
from lexsem.models.definitions.added_embeddings import grow_embeddings
from lexsem.processors.added_characters import find_unknown_id

_DROPOUT_KEYS = ("dropout", "dropout_rate", "attention_dropout", "activation_dropout")


def open_encoder_decoder(name: str) -> PretrainedModel:
    """Opens the model `name` without loading its weights, or raises `InputError` if it is not an encoder-decoder."""
    source = PretrainedModel(name)
    if source.config.is_encoder_decoder:
        return source
    if type(source.config) in MODEL_FOR_CAUSAL_LM_MAPPING and type(source.config) not in MODEL_FOR_MASKED_LM_MAPPING:
        raise InputError(f"model.name is {name}, which is a decoder-only model. Use experiment=defmod_llm for it.")
    raise InputError(f"model.name is {name}, which is not an encoder-decoder.")


def load_encoder_decoder(source: PretrainedModel, dropout: float = 0.0) -> PreTrainedModel:
    """Returns the frozen encoder-decoder of `source`, with each of its dropout rates set to `dropout`."""
    source.config.update({key: dropout for key in _DROPOUT_KEYS if hasattr(source.config, key)})
    return _fuse_activations(source.load_with_head(AutoModelForSeq2SeqLM, "an encoder-decoder"))


def restore_encoder_decoder(
    config: dict[str, Any],
    weights: dict[str, torch.Tensor],
    base_model: ModelReference | None = None,
    added_token_ids: range = range(0),
) -> PreTrainedModel:
    """Returns the encoder-decoder of a checkpoint, with any adapters merged.

    Args:
        config: The `model_type` and the arguments of its `transformers` config.
        weights: The stored part of its `state_dict`.
        base_model: The model that has the other weights, or None if all are stored.
        added_token_ids: The tokens that the base model's tokenizer lacks.
    """
    if base_model is None:
        return _fuse_activations(restore_backbone(config, weights, AutoModelForSeq2SeqLM))
    backbone = load_encoder_decoder(base_model.open_source(PretrainedModel))
    if added_token_ids:
        grow_embeddings(backbone, added_token_ids.stop)
    merge_adapters(backbone, weights, added_token_ids)
    return backbone


def wrap_tokenizer(tokenizer: Tokenizer, config: Any) -> TokenizersBackend:
    """Returns `tokenizer` as a `transformers` tokenizer, with the special tokens of a model's `config`."""
    ids = {"pad_token": config.pad_token_id, "eos_token": config.eos_token_id, "unk_token": find_unknown_id(tokenizer)}
    tokens = {role: tokenizer.id_to_token(token_id) for role, token_id in ids.items() if isinstance(token_id, int)}
    return TokenizersBackend(tokenizer_object=tokenizer, model_input_names=["input_ids", "attention_mask"], **tokens)


def _fuse_activations(backbone: Any) -> PreTrainedModel:
    for module in backbone.modules():
        if isinstance(getattr(module, "act", None), NewGELUActivation):
            module.act = torch.nn.GELU("tanh")  # The same function, in one operation instead of eight.
    return backbone
