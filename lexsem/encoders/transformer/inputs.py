"""Conversion of usages and texts to model inputs, with the positions of their tokens."""

import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from tokenizers import Tokenizer

from lexsem.encoders.alignment import SPACE_TOKENS, AlignedText, align_usages
from lexsem.encoders.scope import Scope
from lexsem.encoders.transformer.input_format import (
    XL_LEXEME_MARKS,
    InputFormat,
    find_start_token_id,
    get_word_prefix,
    is_decoder_only,
    mark_target,
    prefix_bare_word,
)
from lexsem.encoders.transformer.tokenizer_file import find_unknown_token_id
from lexsem.errors import InputError
from lexsem.records import Usage

# These model types start their position ids after the padding id, so two position embeddings are unusable.
_POSITION_OFFSET_MODEL_TYPES = ("roberta", "camembert", "longformer", "mpnet", "xmod", "data2vec-text", "luke")


class ModelInput(NamedTuple):
    """One unpadded input, with its special tokens: the token `ids`, and the token type (segment) id of each."""

    ids: tuple[int, ...]
    types: tuple[int, ...]


class LocatedSpan(NamedTuple):
    """An input, and the positions of the tokens to pool."""

    input: ModelInput
    positions: Sequence[int]


class TextInput(NamedTuple):
    """An input, and the positions of each of its texts, which exclude the special tokens."""

    input: ModelInput
    spans: tuple[range, ...]


class _TemplatePart(NamedTuple):
    """A part of an input: the text at `text_index`, or if that is None, the tokens `special_ids`."""

    text_index: int | None
    special_ids: list[int]
    type_id: int


class InputBuilder:
    """A builder of inputs from one or two texts, which adds special tokens and truncates to the model's limit.

    Args:
        tokenizer: A fast `transformers` tokenizer. The caller must not use it afterwards, since a call would change
            its truncation and padding settings.
        config: The model's `transformers` config.
        max_tokens: A limit on the length of an input, if lower than the model's.
        input_format: Controls the start token of a decoder, the space before a bare word, and the target's marks.

    Attributes:
        max_tokens: The maximum number of tokens in an input, including special tokens.
        mask_id: The id of the mask token, or None.
        unknown_id: The id of the unknown token, or None.
        opens_with_special_token: Whether the tokenizer starts a pair of texts with a special token, such as `[CLS]`.
        adds_start_token: Whether this builder prepends a start token that the tokenizer does not.
    """

    def __init__(
        self, tokenizer: Any, config: Any, max_tokens: int | None = None, input_format: InputFormat | None = None
    ) -> None:
        input_format = input_format or InputFormat()
        self.marks, self._is_raw = input_format.marks, input_format.raw
        self.mask_id: int | None = tokenizer.mask_token_id
        self._templates = {text_count: _infer_template(tokenizer, text_count) for text_count in (1, 2)}
        self.opens_with_special_token = self._templates[2][0].text_index is None
        self.tokenizer = get_backend_tokenizer(tokenizer)
        self.unknown_id = find_unknown_token_id(self.tokenizer)
        self._uninformative_ids = {self.unknown_id, *map(self.tokenizer.token_to_id, SPACE_TOKENS)}
        self._word_prefix = get_word_prefix(self.tokenizer)
        # A decoder uses position 0 as an attention sink: its state there is nearly the same for every token.
        needs_start_token = is_decoder_only(config) and not (self._is_raw or self.opens_with_special_token)
        start_id = find_start_token_id(tokenizer, config) if needs_start_token else None
        self.adds_start_token = start_id is not None
        if start_id is not None:
            for template in self._templates.values():
                template.insert(0, _TemplatePart(None, [start_id], 0))
        position_count = getattr(config, "max_position_embeddings", 0)
        position_count -= 2 * any(model_type in config.model_type for model_type in _POSITION_OFFSET_MODEL_TYPES)
        self.max_tokens = min(
            limit for limit in (max_tokens or 0, position_count, tokenizer.model_max_length) if limit > 0
        )

    def locate_spans(self, groups: Sequence[Sequence[Usage]], scope: Scope) -> Iterator[LocatedSpan]:
        """Yields, for each usage in order, its input and the positions of its `scope`, which exclude the marks.

        Args:
            groups: One or two usages each, which share an input. A long text is truncated around its target.
            scope: The part of each text to locate.

        Raises:
            InputError: If a target has no token, or more tokens than fit in an input.
        """
        spans = [self._format_spans(usage.to_nfc(), scope) for group in groups for usage in group]
        alignments = iter(align_usages(self.tokenizer, [span for usage_spans in spans for span in usage_spans]))
        for group in groups:
            group_alignments = [[next(alignments) for _ in spans[0]] for _ in group]
            targets = [usage_alignments[0] for usage_alignments in group_alignments]
            windows = self._select_windows(group, targets, scope)
            model_input, offsets = self._apply_template(
                [aligned.crop_to_window(window).ids for aligned, window in zip(targets, windows, strict=True)]
            )
            for usage_alignments, window, offset in zip(group_alignments, windows, offsets, strict=True):
                target, *outer_spans = (aligned.crop_to_window(window).target for aligned in usage_alignments)
                positions: Sequence[int] = target
                if outer_spans:
                    marked_target, extent = outer_spans
                    positions = [i for i in extent if i not in marked_target or (scope.has_target and i in target)]
                yield LocatedSpan(model_input, [offset + position for position in positions])

    def locate_in_vocabulary(self, groups: Sequence[Sequence[Usage]], scope: Scope) -> list[LocatedSpan]:
        """Returns each usage's located span, without positions if its scope has only unknown tokens."""
        return [
            LocatedSpan(model_input, [] if self.is_unknown(model_input.ids[i] for i in positions) else positions)
            for model_input, positions in self.locate_spans(groups, scope)
        ]

    def encode_texts(self, groups: Sequence[Sequence[str]]) -> list[TextInput]:
        """Returns an input for each group of one or two texts. Excess tokens are removed from the longer text's end."""
        texts = [unicodedata.normalize("NFC", text) for group in groups for text in group]
        encodings = iter(self.tokenizer.encode_batch_fast(texts, add_special_tokens=False))
        text_inputs = []
        for group in groups:
            sequences = [next(encodings).ids for _ in group]
            sequences = [ids[:limit] for ids, limit in zip(sequences, self._allocate_tokens(sequences), strict=True)]
            model_input, offsets = self._apply_template(sequences)
            spans = tuple(range(offset, offset + len(ids)) for offset, ids in zip(offsets, sequences, strict=True))
            text_inputs.append(TextInput(model_input, spans))
        return text_inputs

    def tokenize_word(self, word: str) -> list[int]:
        """Returns the token ids that `word` has after a space, or an empty list if the tokenizer discards it."""
        text = self._word_prefix + unicodedata.normalize("NFC", word)
        return self.tokenizer.encode(text, add_special_tokens=False).ids

    def is_unknown(self, token_ids: Iterable[int]) -> bool:
        """Returns whether `token_ids` has the unknown token, and otherwise only space tokens."""
        distinct_ids = set(token_ids)
        return self.unknown_id in distinct_ids and distinct_ids <= self._uninformative_ids

    def _format_spans(self, usage: Usage, scope: Scope) -> tuple[Usage, ...]:
        """Returns spans in the formatted text: the target, and for a wider scope, the marked target and the extent."""
        target = usage
        if self.marks:
            # XL-LEXEME tokenizes each mark separately, which for SentencePiece equals putting spaces around it.
            target = mark_target(usage, self.marks, separate=self.marks == XL_LEXEME_MARKS and not self._word_prefix)
        elif self._word_prefix and not self._is_raw and (scope.kind == "target" or " " not in usage.text):
            target = prefix_bare_word(usage, self._word_prefix)
        if scope.kind == "target":
            return (target,)
        added_length = len(target.text) - len(usage.text)
        outer_spans = (usage, scope.get_extent(usage))
        return target, *(Usage(target.text, span.start, span.end + added_length) for span in outer_spans)

    def _allocate_tokens(self, sequences: Sequence[list[int]]) -> list[int]:
        """Returns the maximum length of each sequence. Of two, each gets half, plus what the other does not use."""
        capacity = self.max_tokens - sum(len(part.special_ids) for part in self._templates[len(sequences)])
        if len(sequences) == 1:
            return [capacity]
        first_limit = max(capacity // 2, capacity - len(sequences[1]))
        return [first_limit, capacity - min(first_limit, len(sequences[0]))]

    def _select_windows(self, group: Sequence[Usage], targets: Sequence[AlignedText], scope: Scope) -> list[range]:
        limits = self._allocate_tokens([aligned.ids for aligned in targets])
        for usage, aligned, limit in zip(group, targets, limits, strict=True):
            is_whole_sentence = scope.kind == "sentence" and not usage.has_context
            if len(aligned.target) > limit and not is_whole_sentence:
                raise InputError(
                    f"{usage} has {len(aligned.target)} tokens, more than the {limit} that fit in the model's input."
                )
        return [aligned.select_window(limit) for aligned, limit in zip(targets, limits, strict=True)]

    def _apply_template(self, sequences: Sequence[list[int]]) -> tuple[ModelInput, list[int]]:
        """Returns the input with its special tokens, and the offset of each of `sequences` in it."""
        token_ids: list[int] = []
        type_ids: list[int] = []
        offsets = []
        for part in self._templates[len(sequences)]:
            if part.text_index is not None:
                offsets.append(len(token_ids))
            part_ids = part.special_ids if part.text_index is None else sequences[part.text_index]
            token_ids += part_ids
            type_ids += [part.type_id] * len(part_ids)
        return ModelInput(tuple(token_ids), tuple(type_ids)), offsets


def get_backend_tokenizer(tokenizer: Any) -> Tokenizer:
    """Returns the backend of a `transformers` tokenizer, with truncation and padding disabled.

    The backend is modified in place, since copying it can take a second.
    """
    backend = tokenizer.backend_tokenizer
    backend.no_truncation()
    backend.no_padding()
    return backend


def _infer_template(tokenizer: Any, text_count: int) -> list[_TemplatePart]:
    """Infers the template from a sample, since tokenizers declare their special tokens in many different ways."""
    sample = tokenizer(*["a"] * text_count)
    type_ids = sample.get("token_type_ids") or [0] * len(sample["input_ids"])
    tokens = zip(sample.sequence_ids(), type_ids, sample["input_ids"], strict=True)
    return [
        _TemplatePart(text_index, [token[2] for token in group] if text_index is None else [], type_id)
        for (text_index, type_id), group in groupby(tokens, key=lambda token: token[:2])
    ]
