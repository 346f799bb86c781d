"""Finds the sentences that can serve as contexts for a pair of words (Mickus 2022, 5.3.1)."""

import random
import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from functools import cache
from itertools import islice

from nltk.stem.snowball import SnowballStemmer

from lexsem.corpora.wordforms import WORD, lemmatize_word, normalize_word
from lexsem.languages import find_supported_code
from lexsem.records import BLANK, Choice

_VALID_WORD_COUNTS = range(5, 51)
_STEMMER_BY_LANGUAGE = {
    "ar": "arabic",
    "da": "danish",
    "de": "german",
    "en": "english",
    "es": "spanish",
    "fi": "finnish",
    "fr": "french",
    "hu": "hungarian",
    "it": "italian",
    "nl": "dutch",
    "no": "norwegian",
    "pt": "portuguese",
    "ro": "romanian",
    "ru": "russian",
    "sv": "swedish",
}


class ContextIndex:
    """An inverted index of the sentences that have 5 to 50 words. Lookup is by exact, case-sensitive spelling.

    Args:
        sentences: The corpus. A sentence that already has a blank is ignored.
        language: Selects the lemmatizer and the stemmer.
        seed: Seeds the sampling of contexts and of pairs.
    """

    def __init__(self, sentences: Iterable[str], language: str | None = None, seed: int = 0) -> None:
        self.language, self.seed = language, seed
        language_code = find_supported_code(language, _STEMMER_BY_LANGUAGE)
        self._stem_word = cache(SnowballStemmer(_STEMMER_BY_LANGUAGE[language_code]).stem if language_code else str)
        self._sentences_by_word: dict[str, list[str]] = defaultdict(list)
        for sentence in sentences:
            if len(words := WORD.findall(sentence)) in _VALID_WORD_COUNTS and "___" not in sentence:
                for word in set(words):
                    self._sentences_by_word[word].append(sentence)

    def list_words(self, min_sentences: int) -> list[str]:
        """Returns the sorted words that occur in at least `min_sentences` sentences."""
        return sorted(word for word, sentences in self._sentences_by_word.items() if len(sentences) >= min_sentences)

    def sample_contexts(self, choice: Choice, max_contexts: int) -> Choice:
        """Returns `choice` with up to `max_contexts` random sentences, in which a blank replaces the target.

        Each sentence has the target exactly once, and no other word with the stem of the target or the distractor.
        """
        target_pattern = re.compile(rf"(?<![\w-]){re.escape(choice.target)}(?![\w-])")
        first_word = next(iter(WORD.findall(choice.target)), "")
        sentences = self._sentences_by_word.get(first_word, [])
        shuffled_sentences = random.Random(f"{self.seed} {choice}").sample(sentences, len(sentences))
        excluded_stem_sets = (self._compute_stems(choice.distractor), self._compute_stems(choice.target))
        contexts = (
            context
            for context, blank_count in (target_pattern.subn(BLANK, sentence) for sentence in shuffled_sentences)
            if blank_count == 1 and not any(stems <= self._compute_stems(context) for stems in excluded_stem_sets)
        )
        return replace(choice, contexts=tuple(islice(contexts, max_contexts)))

    def have_same_stems(self, first: str, second: str) -> bool:
        """Returns whether two words have the same stems. Such a pair would test grammar and not meaning."""
        return self._compute_stems(first) == self._compute_stems(second)

    def _compute_stems(self, text: str) -> set[str]:
        return {self._stem_word(lemmatize_word(normalize_word(word), self.language)) for word in WORD.findall(text)}
