"""Loads the network and the chat format of a pretrained decoder-only model."""

import transformers
from transformers import AutoModelForCausalLM, PreTrainedModel

from lexsem.encoders.transformer.pretrained import PretrainedModel
from lexsem.errors import InputError
from lexsem.processors.chat import ChatProcessor
from lexsem.processors.chat_format import ChatFormat
from lexsem.processors.chat_prompts import ChatPrompter

_DESCRIPTION = "a decoder-only language model"


def load_chat_processor(source: PretrainedModel, prompter: ChatPrompter) -> ChatProcessor:
    """Returns the processor with the tokenizer, the end tokens and the context length of `source`.

    Raises:
        InputError: If `source` is not a decoder-only model.
    """
    config = source.config
    if config.is_encoder_decoder:
        raise InputError(f"model.name is {source.name}, an encoder-decoder. Use experiment=defmod_pretrained for it.")
    # `transformers` has a causal head for BERT and its relatives too, but they were not trained with one.
    is_encoder = type(config) in transformers.MODEL_FOR_MASKED_LM_MAPPING and not getattr(config, "is_decoder", False)
    if is_encoder or type(config) not in transformers.MODEL_FOR_CAUSAL_LM_MAPPING:
        raise InputError(f"model.name is {source.name}, which is not {_DESCRIPTION}.")
    text_config = config.get_text_config()
    stop_ids = source.read_json("generation_config.json").get("eos_token_id")
    if stop_ids is None:
        stop_ids = getattr(text_config, "eos_token_id", None)
    # `raw` selects `AutoTokenizer`, which servers use.
    chat_format = ChatFormat(
        source.load_tokenizer(raw=True), [stop_ids] if isinstance(stop_ids, int) else stop_ids or []
    )
    max_length = getattr(text_config, "max_position_embeddings", None) or 0
    return ChatProcessor(prompter, chat_format, max_length if max_length > 0 else None)


def load_decoder(source: PretrainedModel) -> PreTrainedModel:
    """Returns the frozen float32 network of `source`."""
    return source.load_with_head(AutoModelForCausalLM, _DESCRIPTION)
