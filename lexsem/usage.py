"""`Usage`, a word in context, and the parsing of target marks."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import Self

from lexsem.errors import InputError

type Span = tuple[int, int]  # Character offsets, with the end excluded.

_WIKI_OPENING = "[["
_CLOSING_MARKS = {_WIKI_OPENING: "]]", "**": "**"} | {f"<{tag}>": f"</{tag}>" for tag in ("strong", "b", "head", "t")}
_OPENING_MARK = re.compile("|".join(map(re.escape, _CLOSING_MARKS)), re.IGNORECASE | re.ASCII)


@dataclass(frozen=True, slots=True)
class Usage:
    """A word in context: `text[start:end]` is the target, and `lemma` its dictionary form, or None.

    >>> Usage("the river bank", 10, 14).word
    'bank'
    """

    text: str
    start: int
    end: int
    lemma: str | None = None

    def __post_init__(self) -> None:
        if not 0 <= self.start <= self.end <= len(self.text):
            raise InputError(f"{self} is out of range: the text has {len(self.text)} characters.")
        if not self.word.strip():
            raise InputError(f"{self} is empty: the span must cover the target word.")

    def __str__(self) -> str:
        excerpt = self.text if len(self.text) <= 80 else self.text[:79] + "…"
        return f"The span {self.start}:{self.end} of {excerpt!r}"

    @property
    def word(self) -> str:
        """The target as it is written in `text`."""
        return self.text[self.start : self.end]

    @property
    def headword(self) -> str:
        """The lemma if it is set, and otherwise the target."""
        return self.lemma or self.word

    @property
    def has_context(self) -> bool:
        """Whether `text` is longer than the target."""
        return self.end - self.start < len(self.text)

    def to_nfc(self) -> Self:
        """Returns the usage with its text in NFC, the form that tokenizers were trained on. Offsets are adjusted."""
        if unicodedata.is_normalized("NFC", self.text):
            return self
        before, through_target, text = (
            unicodedata.normalize("NFC", self.text[:stop]) for stop in (self.start, self.end, None)
        )
        return type(self)(text, len(before), len(through_target), self.lemma)

    def replaced(self, word: str) -> Self:
        """Returns a usage with the same context, `word` as its target, and no lemma."""
        return type(self)(self.text[: self.start] + word + self.text[self.end :], self.start, self.start + len(word))

    def to_marked_text(self) -> str:
        """Returns the text with the target marked as `[[word]]`, which `from_marks` parses."""
        return f"{self.text[: self.start]}[[{self.word}]]{self.text[self.end :]}"

    @classmethod
    def whole(cls, text: str, lemma: str | None = None) -> Self:
        """Returns a usage whose target is the entire `text`: a word without context, or a sentence."""
        return cls(text, 0, len(text), lemma)

    @classmethod
    def from_tokens(cls, tokens: Sequence[str], index: int, lemma: str | None = None) -> Self:
        """Returns the usage of `tokens[index]` in the text that joins `tokens` with spaces. `index` counts from 0."""
        text = " ".join(tokens)
        if not 0 <= index < len(tokens):
            raise InputError(f"There is no token {index} in {text!r}: its tokens are 0 to {len(tokens) - 1}.")
        start = sum(len(token) + 1 for token in tokens[:index])
        return cls(text, start, start + len(tokens[index]), lemma)

    @classmethod
    def from_each_token(cls, tokens: Sequence[str]) -> list[Self | None]:
        """Returns the result of `from_tokens` for each token, or None for a blank token. The usages share one text."""
        text, starts = " ".join(tokens), accumulate((len(token) + 1 for token in tokens), initial=0)
        return [
            cls(text, start, start + len(token)) if token.strip() else None
            for token, start in zip(tokens, starts, strict=False)
        ]

    @classmethod
    def from_marks(cls, text: str, lemma: str | None = None) -> Self:
        """Returns the usage of the only marked target in `text`, with the marks removed.

        A target is marked as `[[word]]` or `**word**`, or with `<strong>`, `<b>`, `<head>` or `<t>` tags.

        Raises:
            InputError: `text` has no marked target, or several.
        """
        usages = cls.from_all_marks(text, lemma)
        if len(usages) != 1:
            raise InputError(f"{text!r} has {len(usages)} marked words: mark exactly one, as in [[word]].")
        return usages[0]

    @classmethod
    def from_all_marks(cls, text: str, lemma: str | None = None) -> list[Self]:
        """Returns one usage for each marked target in `text`, with all marks removed."""
        plain_text, spans = parse_marks(text)
        return [cls(plain_text, start, end, lemma) for start, end in spans]


def parse_marks(text: str) -> tuple[str, list[Span]]:
    """Removes the marks that `Usage.from_marks` reads, in linear time.

    Args:
        text: A text with any number of marks. An unclosed mark is ordinary text.

    Returns:
        The text without its marks, and the span of each marked word in that text.
    """
    next_offsets: dict[str, int] = {}

    def find_mark(mark: str, start: int) -> int:
        """Returns the offset of `mark` from `start`, or `len(text)`. No part of the text is searched twice."""
        if next_offsets.get(mark, -1) < start:
            match = re.compile(re.escape(mark), re.IGNORECASE | re.ASCII).search(text, start)
            next_offsets[mark] = match.start() if match else len(text)
        return next_offsets[mark]

    parts, spans = [], []
    plain_length = copied_offset = search_start = 0
    while opening := _OPENING_MARK.search(text, search_start):
        closing_mark = _CLOSING_MARKS[opening[0].lower()]
        # Only tags can enclose nothing.
        closing_start = find_mark(closing_mark, opening.end() + (not closing_mark.startswith("<")))
        # Bold markup around a [[target]] is not a mark.
        limit = len(text) if opening[0] == _WIKI_OPENING else find_mark(_WIKI_OPENING, opening.end())
        if closing_start >= limit:
            search_start = opening.start() + 1
            continue
        before, word = text[copied_offset : opening.start()], text[opening.end() : closing_start]
        parts += [before, word]
        plain_length += len(before) + len(word)
        spans.append((plain_length - len(word), plain_length))
        copied_offset = search_start = closing_start + len(closing_mark)
    return "".join([*parts, text[copied_offset:]]), spans
