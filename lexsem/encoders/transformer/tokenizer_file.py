"""The tokenizer that a model's `tokenizer.json` describes.

`AutoTokenizer` keeps only that file's vocabulary, and takes the normalizer, pre-tokenizer and algorithm from the
tokenizer class, so a class that does not match the file produces wrong tokens without an error.
"""

import inspect
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from tokenizers import Tokenizer
from transformers import TokenizersBackend
from transformers.models.auto.tokenization_auto import TOKENIZER_MAPPING_NAMES, tokenizer_class_from_name

_PRIVATE_USE_CHARACTER = "\U0010fffd"


def find_tokenizer_class(config: Any, tokenizer_config: Mapping[str, Any]) -> Any:
    """Returns the class named in `tokenizer_config` or `config`, else that of the model type, else the generic one."""
    name = (
        tokenizer_config.get("tokenizer_class")
        or getattr(config, "tokenizer_class", None)
        or TOKENIZER_MAPPING_NAMES.get(config.model_type)
    )
    return (tokenizer_class_from_name(name) if name else None) or TokenizersBackend


def apply_class_defaults(tokenizer: Any, tokenizer_class: Any, tokenizer_config: Mapping[str, Any]) -> None:
    """Sets the special tokens and input names that `tokenizer_config` omits to the defaults of `tokenizer_class`."""
    if getattr(tokenizer_class, "is_dummy", False):  # A placeholder for a class whose package is not installed.
        return
    for name, parameter in inspect.signature(tokenizer_class.__init__).parameters.items():
        is_unset = name in tokenizer.SPECIAL_TOKENS_ATTRIBUTES and name not in tokenizer_config
        if is_unset and getattr(tokenizer, name) is None and isinstance(parameter.default, str):  # noqa: SIM102
            if tokenizer.backend_tokenizer.token_to_id(parameter.default) is not None:
                setattr(tokenizer, name, parameter.default)
    if "model_input_names" not in tokenizer_config:
        # `save_pretrained` writes `init_kwargs`.
        names = list(tokenizer_class.model_input_names)
        tokenizer.model_input_names = tokenizer.init_kwargs["model_input_names"] = names


def find_unknown_token_id(tokenizer: Tokenizer) -> int | None:
    """Returns the id that `tokenizer` assigns to text outside its vocabulary, or None if it covers any text.

    The `unk_token` of `tokenizer_config.json` can be absent, or be a token that is never produced.
    """
    with suppress(Exception):  # `tokenizers` raises a plain Exception for a model without an unknown token.
        if len(tokens := tokenizer.model.tokenize(_PRIVATE_USE_CHARACTER)) == 1:
            return tokens[0].id
    return None
