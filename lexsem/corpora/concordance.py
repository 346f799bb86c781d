"""Search for the usages of given words in running text."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

import regex

from lexsem.corpora.inflections import find_lemmas
from lexsem.corpora.wordforms import WORD, find_symbols, match_punctuation, normalize_word, split_words
from lexsem.languages import normalize_language
from lexsem.records import Text, Usage

# The end of "don't" and "won't", which are not usages of "don" and "won".
_NEGATION_SUFFIX = regex.compile(r"(?<=n)['’]t\b", regex.IGNORECASE)


def find_occurrences(texts: Iterable[Text], targets: Iterable[str], language: str | None = None) -> Iterator[Usage]:
    """Yields every usage of `targets` in text order, with the target as its lemma.

    Args:
        texts: The texts to search, which are consumed lazily.
        targets: Words or phrases. The words after the first, the symbols and the punctuation must occur as written,
            except that a hyphen and a space can replace each other.
        language: If set, inflected forms match too.
    """
    language = normalize_language(language)
    targets_by_first_word, symbol_targets = defaultdict(list), []
    for target in dict.fromkeys(targets):
        if parts := split_words(target):
            targets_by_first_word[parts[0]].append((target, parts))
        else:
            symbol_targets.append(target)
    for sentence in (sentence for text in texts for sentence in text.sentences):
        usages = [
            Usage(sentence, *span, target) for target in symbol_targets for span in find_symbols(target, sentence)
        ]
        matches = list(WORD.finditer(sentence))
        forms = [normalize_word(match[0]) for match in matches]
        for index, match in enumerate(matches):
            for first_word in find_lemmas(match[0], language):
                for target, parts in targets_by_first_word.get(first_word, ()):
                    stop = index + len(parts)
                    if (
                        forms[index + 1 : stop] == parts[1:]
                        and (span := match_punctuation(target, sentence, matches[index:stop], strict=True))
                        and not _NEGATION_SUFFIX.match(sentence, span[1])
                    ):
                        usages.append(Usage(sentence, *span, target))
        yield from sorted(usages, key=lambda usage: usage.start) if symbol_targets else usages


def find_usages(
    texts: Iterable[Text], targets: Iterable[str], max_usages: int, language: str | None = None
) -> dict[str, list[Usage]]:
    """Returns a uniform sample of at most `max_usages` usages of each target, in distinct sentences.

    The sample is a reservoir sample of `find_occurrences` with a fixed seed.
    """
    samples: dict[str, list[Usage]] = {target: [] for target in targets}
    rng, occurrence_counts = random.Random(0), Counter[str]()
    for usage in find_occurrences(texts, samples, language):
        sample = samples[usage.headword]
        if not any(sampled.text == usage.text for sampled in sample):
            occurrence_counts[usage.headword] += 1
            if len(sample) < max_usages:
                sample.append(usage)
            elif (index := rng.randrange(occurrence_counts[usage.headword])) < max_usages:
                sample[index] = usage
    return samples
