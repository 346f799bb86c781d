"""The decoding constraint that keeps a headword out of its gloss."""

from collections.abc import Sequence
from functools import cache

import torch
from tokenizers import Tokenizer

from lexsem.corpora.wordforms import WORD, ends_with_headword, split_words

_AFFIX_MARGIN_TOKENS = 8  # For inflectional endings and elisions.


class SelfReferenceConstraint:
    """Masks every token that would end the current word, when a hypothesis ends with a form of its headword.

    It matches decoded text, so it covers every tokenization of the headword, and "cat" does not block "cattle".

    Args:
        tokenizer: The decoder's tokenizer.
        headwords: The headword of each source in the batch.
        language: The language code by which inflections are recognized.
    """

    def __init__(self, tokenizer: Tokenizer, headwords: Sequence[str], language: str | None) -> None:
        self.tokenizer, self.language = tokenizer, language
        self.headwords = [split_words(headword) for headword in headwords]
        # A token has at least one byte.
        self.suffix_token_count = max(len(headword.encode()) for headword in headwords) + _AFFIX_MARGIN_TOKENS

    def __call__(self, source_indices: list[int], token_ids: torch.Tensor, scores: torch.Tensor) -> torch.Tensor:
        """Masks `scores` in place, and returns them.

        Args:
            source_indices: The source of each hypothesis.
            token_ids: [hypotheses, length].
            scores: [hypotheses, vocabulary], those of the next token.
        """
        suffixes = self.tokenizer.decode_batch(token_ids[:, -self.suffix_token_count :].tolist())
        rows = [
            row
            for row, (suffix, source_index) in enumerate(zip(suffixes, source_indices, strict=True))
            if self._ends_with_headword(suffix, self.headwords[source_index])
        ]
        if rows:
            boundary_mask = _get_word_boundary_mask(self.tokenizer, scores.shape[1]).to(scores.device)
            scores[rows] = scores[rows].masked_fill(boundary_mask, -torch.inf)
        return scores

    def trim_gloss(self, gloss: str, source_index: int) -> str:
        """Returns `gloss` without its last word, if the length limit ended it on the headword of `source_index`."""
        return gloss.rpartition(" ")[0] if self._ends_with_headword(gloss, self.headwords[source_index]) else gloss

    def _ends_with_headword(self, text: str, headword: list[str]) -> bool:
        last_words = " ".join(text.rsplit(maxsplit=len(headword))[-len(headword) :])
        return bool(WORD.match(text[-1:])) and ends_with_headword(split_words(last_words), headword, self.language)


@cache
def _get_word_boundary_mask(tokenizer: Tokenizer, vocabulary_size: int) -> torch.Tensor:
    """Returns [vocabulary_size]: true for each token that does not continue the preceding word."""
    # Each token is decoded after a letter, since SentencePiece drops a space at the start of a text.
    letter_ids = tokenizer.encode("a", add_special_tokens=False).ids
    offset = len(tokenizer.decode(letter_ids))
    texts = tokenizer.decode_batch([[*letter_ids, token_id] for token_id in range(vocabulary_size)])
    return torch.tensor([not WORD.match(text, offset) for text in texts])
