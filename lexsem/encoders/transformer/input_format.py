"""Additions to a tokenizer's output: a start token, a leading space and target marks."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

import regex
from tokenizers import Tokenizer
from transformers.models.auto.modeling_auto import MODEL_FOR_CAUSAL_LM_MAPPING_NAMES, MODEL_FOR_MASKED_LM_MAPPING_NAMES

from lexsem.errors import InputError
from lexsem.records import Usage

XL_LEXEME_NAME = "pierluigic/xl-lexeme"
XL_LEXEME_MARKS = ("<t>", "</t>")

_CONFIG_KEY = "lexsem_input_format"
# White space, and the scripts that are written without spaces between words.
_NO_LEADING_SPACE_PATTERN = regex.compile(
    r"[\s\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Tibetan}]"
)


@dataclass(frozen=True)
class InputFormat:
    """The formatting of a model's inputs. A model that lexsem fine-tunes stores it in its `config.json`.

    Attributes:
        raw: Whether to use the output of `AutoTokenizer` unchanged: no start token, leading space or
            sentence-transformers settings.
        marks: The strings before and after each target, or an empty tuple.
    """

    raw: bool = False
    marks: tuple[str, ...] = ()

    @classmethod
    def read_from_config(cls, config: Any) -> Self | None:
        """Returns the format that `write_to_config` stored in a `transformers` config, or None."""
        stored = getattr(config, _CONFIG_KEY, None)
        return cls(stored["raw"], tuple(stored["marks"])) if stored else None

    def write_to_config(self, config: Any) -> None:
        """Stores this format in a `transformers` config, which checkpoints and exported models include."""
        setattr(config, _CONFIG_KEY, {"raw": self.raw, "marks": list(self.marks)})


def parse_marks(marks: str | Sequence[str]) -> tuple[str, ...]:
    """Returns the opening and the closing mark, or an empty tuple for an empty value.

    Args:
        marks: Two marks, or one for both sides; as a list, or as one string with a space between them.
    """
    parts = marks.split() if isinstance(marks, str) else marks
    is_valid = isinstance(parts, Sequence) and all(isinstance(part, str) and part.strip() for part in parts)
    if not is_valid or len(parts) > 2:
        raise InputError(f'encoder.marks={marks!r} must be one string or two, as in ["<t>","</t>"], or [] for none.')
    return (parts[0], parts[-1]) if parts else ()


def mark_target(usage: Usage, marks: Sequence[str], separate: bool = False) -> Usage:
    """Returns `usage` with its target written as `OPENING target CLOSING`. The span excludes the two `marks`.

    With `separate`, a space also separates each mark from adjacent text, such as punctuation.
    """
    before, after = usage.text[: usage.start], usage.text[usage.end :]
    if separate:
        before += " " if before[-1:].strip() else ""
        after = " " + after if after[:1].strip() else after
    before += f"{marks[0]} "
    return Usage(f"{before}{usage.word} {marks[1]}{after}", len(before), len(before) + len(usage.word))


def prefix_bare_word(usage: Usage, prefix: str) -> Usage:
    """Returns `usage` with `prefix` before its text if the target is the whole text, and otherwise unchanged."""
    if usage.start or usage.text[usage.end :].strip() or _NO_LEADING_SPACE_PATTERN.match(usage.text):
        return usage
    return Usage(prefix + usage.text, len(prefix), len(prefix) + usage.end)


def get_word_prefix(tokenizer: Tokenizer) -> str:
    """Returns a space if `tokenizer` needs one to tokenize a word as it does inside a sentence, or else `""`."""
    bare_ids, spaced_ids, pair_ids = (
        tokenizer.encode(text, add_special_tokens=False).ids for text in ("a", " a", "a a")
    )
    return " " if spaced_ids != bare_ids and pair_ids == bare_ids + spaced_ids else ""


def is_decoder_only(config: Any) -> bool:
    """Returns whether the model of a `transformers` config attends only to earlier positions."""
    if config.is_encoder_decoder or config.model_type == "xlnet":
        return False
    if config.model_type in MODEL_FOR_MASKED_LM_MAPPING_NAMES:
        return bool(getattr(config, "is_decoder", False))
    return bool({config.model_type, config.get_text_config().model_type} & MODEL_FOR_CAUSAL_LM_MAPPING_NAMES.keys())


def find_start_token_id(tokenizer: Any, config: Any) -> int | None:
    """Returns the id of the token that precedes a document in a decoder's training data.

    That is the BOS token, else the EOS token, which separates documents, else the separator or the padding token.
    """
    for name in ("bos_token_id", "eos_token_id", "sep_token_id", "pad_token_id"):
        for source in (tokenizer, config.get_text_config()):
            token_id = getattr(source, name, None)
            token_id = token_id[0] if token_id and isinstance(token_id, list) else token_id
            # A config can keep its class's default id, which is outside a smaller vocabulary.
            if isinstance(token_id, int) and 0 <= token_id < min(len(tokenizer), config.get_text_config().vocab_size):
                return token_id
    return None
