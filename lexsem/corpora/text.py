"""Selection of target words in unannotated text."""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import accumulate
from pathlib import Path

import regex

from lexsem.bounds import PositiveInt
from lexsem.corpora.ledger import Ledger
from lexsem.corpora.lines import read_lines
from lexsem.corpora.running_text import MAX_SENTENCE_LENGTH
from lexsem.corpora.wordforms import WORD, normalize_word, split_words
from lexsem.records import AnnotatedUsage, Usage

# The apostrophe of an elision, as in "l'homme" and "qu'elle", does not exclude the next word.
_JOINED_WORDS = regex.compile(r"\b(?:qu|[cdjlmnst])['’](?=\w)|\b\w+(?:['’-]\w+)+", regex.IGNORECASE)


def find_frequent_words(texts: Iterable[str], max_words: int = 200) -> set[str]:
    """Returns the `max_words` most frequent words, which carry little meaning.

    In a small corpus, it returns only as many words as account for half of the tokens.
    """
    counts = Counter(word for text in texts for word in split_words(text))
    ranked_words, half_token_count = (
        sorted(counts, key=lambda word: (-counts[word], word))[:max_words],
        counts.total() / 2,
    )
    cumulative_counts = accumulate(counts[word] for word in ranked_words)
    return {
        word
        for word, token_count in zip(ranked_words, cumulative_counts, strict=True)
        if token_count <= half_token_count
    }


def find_content_words(text: str, frequent_words: set[str]) -> Iterator[Usage]:
    """Yields the words of `text`, except `frequent_words`, numbers, and parts of hyphenated or contracted words."""
    for match in WORD.finditer(_JOINED_WORDS.sub(lambda joined_match: " " * len(joined_match[0]), text)):
        if match[0][0].isalpha() and normalize_word(match[0]) not in frequent_words:
            yield Usage(text, *match.span())


def read_text(
    path: Path, ledger: Ledger, most_rows: PositiveInt = 200_000, encoding: str = "utf-8"
) -> Iterator[AnnotatedUsage]:
    """Yields the content words in the first `most_rows` sentences of a file that has one sentence per line."""
    sentences: list[str] = []
    for line in read_lines(path, encoding, ledger):
        ledger.read += 1
        if len(line.text) > MAX_SENTENCE_LENGTH:
            ledger.drop(f"line over {MAX_SENTENCE_LENGTH:,} characters")
        elif len(sentences) == most_rows:
            ledger.drop("beyond data.most_rows")
        else:
            sentences.append(unicodedata.normalize("NFC", line.text.strip()))
    frequent_words = find_frequent_words(sentences)
    for sentence in sentences:
        usages = list(find_content_words(sentence, frequent_words))
        ledger.drop("without a content word", not usages)
        yield from map(AnnotatedUsage, usages)
