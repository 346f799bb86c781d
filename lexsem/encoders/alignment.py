"""Alignment of character spans with subword tokens, by offset overlap."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from typing import NamedTuple

from tokenizers import Encoding, Tokenizer

from lexsem.errors import InputError
from lexsem.records import Usage

SPACE_TOKENS = frozenset("▁Ġ")  # A space by itself, in SentencePiece and in byte-level BPE.


class AlignedText(NamedTuple):
    """A tokenized text with a target.

    Attributes:
        ids: The token ids of the text, without special tokens.
        target: The positions of the target's tokens in `ids`.
    """

    ids: list[int]
    target: range

    def select_window(self, max_tokens: int) -> range:
        """Returns at most `max_tokens` positions, centered on the target. A longer target loses its end."""
        margin = max(max_tokens - len(self.target), 0) // 2
        start = max(min(self.target.start - margin, len(self.ids) - max_tokens), 0)
        return range(start, min(start + max_tokens, len(self.ids)))

    def crop_to_window(self, window: range) -> AlignedText:
        """Returns the tokens in `window`, with the target's positions relative to its start."""
        start, stop = max(self.target.start, window.start), min(self.target.stop, window.stop)
        return AlignedText(self.ids[window.start : window.stop], range(start - window.start, stop - window.start))


def align_usages(tokenizer: Tokenizer, usages: Sequence[Usage]) -> list[AlignedText]:
    """Returns the tokens and the target positions of each usage. Each distinct text is tokenized once, in NFC.

    Raises:
        InputError: If no token overlaps a usage's span.
    """
    usages = [usage.to_nfc() for usage in usages]
    texts = list(dict.fromkeys(usage.text for usage in usages))
    encodings = tokenizer.encode_batch(texts, add_special_tokens=False)
    tokenized_texts = {text: _TokenizedText(encoding) for text, encoding in zip(texts, encodings, strict=True)}
    return [tokenized_texts[usage.text].align_usage(usage) for usage in usages]


class _TokenizedText:
    """The lists of an `Encoding`, which would otherwise be rebuilt on each access."""

    def __init__(self, encoding: Encoding) -> None:
        self.ids, self.tokens, self.offsets = encoding.ids, encoding.tokens, encoding.offsets

    def align_usage(self, usage: Usage) -> AlignedText:
        # Some tokenizers attach a space to the next word, so a span's outer white space is excluded.
        start_offset = usage.end - len(usage.word.lstrip())
        end_offset = usage.start + len(usage.word.rstrip())
        start = bisect_right(self.offsets, start_offset, key=lambda offsets: offsets[1])
        stop = bisect_left(self.offsets, end_offset, key=lambda offsets: offsets[0])
        # SentencePiece gives a space token the offsets of the character after it.
        while start < stop and self.tokens[start] in SPACE_TOKENS:
            start += 1
        if start >= stop:
            raise InputError(f"{usage} has no token: the tokenizer discards {usage.word!r}.")
        return AlignedText(self.ids, range(start, stop))
