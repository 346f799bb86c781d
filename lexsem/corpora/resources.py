"""The input of a study: its records, and auxiliary resources such as frequencies, synonyms and running text."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path
from typing import Any

import numpy as np

from lexsem.bounds import Seed
from lexsem.corpora.corpus import Corpus
from lexsem.corpora.dictionaries.littre import read_littre
from lexsem.corpora.dictionaries.table import read_dictionary
from lexsem.corpora.dictionaries.wordnet import read_wordnet
from lexsem.corpora.dictionaries.wordnet_graph import WordNetGraph, read_wordnet_graph
from lexsem.corpora.ledger import Ledger
from lexsem.corpora.running_text import read_europarl, read_gutenberg, read_running_text
from lexsem.corpora.substitutes.synonyms import read_synonyms
from lexsem.corpora.wordforms import get_lemma, get_word_class, normalize_word
from lexsem.languages import find_supported_code, normalize_language
from lexsem.records import AnnotatedUsage, Text, Usage, UsagePair

_DICTIONARY_BY_LANGUAGE = {"en": (read_wordnet, "wordnet"), "fr": (read_littre, "littre")}
_STOP_WORD_COUNT = 100


class StudyData[Record = Any]:
    """The records of a study, with access to the resources for their language.

    Args:
        records: The study's input.
        ledger: The ledger of `records`. The sources of each resource that is read are added to it.
        language: A language code or name.
        split_seed: The seed with which a study samples items.
    """

    def __init__(
        self, records: Sequence[Record], ledger: Ledger | None = None, language: str | None = None, split_seed: Seed = 0
    ) -> None:
        self.records = records
        self.ledger = ledger or Ledger()
        self.language = normalize_language(language)
        self.split_seed = split_seed

    @cached_property
    def lemmatized_records(self) -> list[Record]:
        """The records, with the `lemma` of each usage set by `get_lemma`."""
        return list(map(self._lemmatize_record, self.records))

    def _lemmatize_record(self, record: Record) -> Record:
        def add_lemma(usage: Usage) -> Usage:
            return replace(usage, lemma=get_lemma(usage, self.language))

        if isinstance(record, UsagePair):
            return replace(record, first=add_lemma(record.first), second=add_lemma(record.second))
        return replace(record, usage=add_lemma(record.usage)) if isinstance(record, AnnotatedUsage) else record

    def read[OtherRecord](self, corpus: Corpus[OtherRecord]) -> list[OtherRecord]:
        """Returns the records of an auxiliary corpus, and adds its sources to `ledger`."""
        records = corpus.read()
        self.ledger.add_sources(corpus.ledger)
        return records

    def get_frequencies(self, words: Sequence[str]) -> np.ndarray | None:
        """Returns each word's frequency on the logarithmic Zipf scale, or None if wordfreq lacks the language.

        It is also None for Chinese, Japanese or Korean, unless the segmenter that wordfreq needs is installed.
        """
        import wordfreq

        if not (language_code := find_supported_code(self.language, wordfreq.available_languages())):
            return None
        try:
            return np.array([wordfreq.zipf_frequency(word, language_code) for word in words])
        except ImportError:
            return None

    def get_stop_words(self) -> set[str]:
        """Returns scikit-learn's stop words for English, and otherwise wordfreq's 100 most frequent words.

        The set is empty if wordfreq lacks the language.
        """
        import wordfreq
        from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

        if self.language == "en":
            return set(ENGLISH_STOP_WORDS)
        if not (language_code := find_supported_code(self.language, wordfreq.available_languages())):
            return set()
        return set(map(normalize_word, wordfreq.top_n_list(language_code, _STOP_WORD_COUNT)))

    def count_senses(self, source: str | None = "auto") -> Counter[tuple[str, str | None]]:
        """Counts the distinct glosses of each word in a dictionary.

        Args:
            source: The path of a dictionary table, or `auto` for WordNet in English and Littré in French.
                With None, or `auto` in another language, the result is empty.

        Returns:
            The sense count by normalised word and part of speech. `(word, None)` is the total over parts of speech.
        """
        if source == "auto" and self.language in _DICTIONARY_BY_LANGUAGE:
            entries = self.read(Corpus(*_DICTIONARY_BY_LANGUAGE[self.language]))
        else:
            entries = self.read(Corpus(read_dictionary, path=Path(source))) if source and source != "auto" else []
        senses = {(normalize_word(entry.word), get_word_class(entry.pos), entry.gloss) for entry in entries}
        return Counter(key for word, pos, _ in senses for key in {(word, pos), (word, None)})

    def get_wordnet(self) -> WordNetGraph | None:
        """Returns the WordNet graph if the language is English, and otherwise None."""
        return self.read(Corpus(read_wordnet_graph, "wordnet-graph"))[0] if self.language == "en" else None

    def get_synonyms(self, source: str = "ppdb") -> dict[str, list[str]]:
        """Returns the distinct synonyms of each word, all normalised. `source` is `ppdb` or the path of a file."""
        synonyms_by_word: dict[str, dict[str, None]] = defaultdict(dict)
        for word, synonym in self.read(Corpus(read_synonyms, "ppdb", None if source == "ppdb" else source)):
            synonyms_by_word[normalize_word(word)][normalize_word(synonym)] = None
        return {word: list(synonyms) for word, synonyms in synonyms_by_word.items()}

    def read_text(self, source: str) -> list[Text]:
        """Reads running text from `gutenberg`, `europarl`, or a file or directory with one sentence per line."""
        reader_by_dataset: dict[str, Callable[..., Iterable[Text]]] = {
            "gutenberg": read_gutenberg,
            "europarl": partial(read_europarl, language=self.language or "en"),
        }
        if source in reader_by_dataset:
            return self.read(Corpus(reader_by_dataset[source], source))
        return self.read(Corpus(read_running_text, path=source))
