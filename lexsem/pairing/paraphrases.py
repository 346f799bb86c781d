"""A word in two paraphrases, against the same word in two unrelated sentences."""

import random
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from lexsem.bounds import NonNegativeInt, Seed
from lexsem.corpora.ledger import Ledger
from lexsem.corpora.text import find_content_words, find_frequent_words
from lexsem.corpora.wordforms import lemmatize_word, normalize_word
from lexsem.errors import InputError
from lexsem.records import Usage, UsagePair, require_record_type

MAX_NEGATIVE_DRAWS = 20


def build_paraphrase_pairs(
    pairs: Sequence[UsagePair],
    ledger: Ledger,
    language: str | None = None,
    count: NonNegativeInt = 100_000,
    seed: Seed = 0,
) -> list[UsagePair]:
    """Returns one pair of label 1 and one of label 0 for each pair of paraphrases that share a content word.

    Two sentences are unrelated if neither is a paraphrase of the other or of one of its paraphrases. The unrelated
    sentence has the paraphrase's split, fold and spelling of the word, so that spelling does not reveal the label.

    Args:
        pairs: Sentence pairs with the label 1 for paraphrases, and 0 for others.
        ledger: Counts the rows that give no pair.
        language: Selects the lemmatizer.
        count: The maximum number of pairs to return.
        seed: Seeds the choice of words and of unrelated sentences.
    """
    require_record_type(pairs, UsagePair)
    if invalid_labels := sorted({pair.label for pair in pairs} - {0, 1}):
        raise InputError(f"Paraphrases need the label 1, and other pairs 0, but the data has {invalid_labels[-1]:g}.")
    paraphrases = sorted((pair for pair in pairs if pair.label == 1), key=repr)
    ledger.note("pairs that are no paraphrases, used only as other sentences", len(pairs) - len(paraphrases))
    related: defaultdict[str, set[str]] = defaultdict(set)
    for first, second in map(_get_texts, paraphrases):
        related[first] |= {first, second}
        related[second] |= {first, second}
    targets = _find_targets(sorted({text for pair in pairs for text in _get_texts(pair)}), language)
    usages_by_spelling = defaultdict(list)
    for text, split, fold in sorted(
        {(text, pair.split, pair.fold) for pair in pairs for text in _get_texts(pair)}, key=repr
    ):
        for usage in targets[text].values():
            usages_by_spelling[usage.word, split, fold].append(usage)

    rng = random.Random(seed)

    def build_positive_and_negative(pair: UsagePair) -> list[UsagePair]:
        first, second = _get_texts(pair)
        shared_lemmas = sorted(targets[first].keys() & targets[second].keys()) if first != second else []
        for word in rng.sample(shared_lemmas, len(shared_lemmas)):
            positive = replace(pair, first=targets[first][word], second=targets[second][word])
            for candidate in rng.choices(
                usages_by_spelling[positive.second.word, pair.split, pair.fold], k=MAX_NEGATIVE_DRAWS
            ):
                if related[first].isdisjoint(related.get(candidate.text, ())):
                    return [positive, replace(positive, second=candidate, label=0.0)]
        return []

    labelled_pairs: list[UsagePair] = []
    distinct_pairs = list({_get_texts(pair): pair for pair in paraphrases}.values())
    ledger.drop("repeated row", len(paraphrases) - len(distinct_pairs))
    for pair in rng.sample(distinct_pairs, len(distinct_pairs)):
        if len(labelled_pairs) + 2 > count:
            ledger.drop("beyond data.pairing.count")
        elif new_pairs := build_positive_and_negative(pair):
            labelled_pairs += new_pairs
        else:
            ledger.drop("no shared content word that an unrelated sentence has too")
    return labelled_pairs


def _get_texts(pair: UsagePair) -> tuple[str, str]:
    return pair.first.text, pair.second.text


def _find_targets(sentences: Sequence[str], language: str | None) -> dict[str, dict[str, Usage]]:
    frequent_words = find_frequent_words(sentences)
    return {sentence: _index_by_lemma(find_content_words(sentence, frequent_words), language) for sentence in sentences}


def _index_by_lemma(usages: Iterable[Usage], language: str | None) -> dict[str, Usage]:
    """A lemma that occurs twice is omitted, since either could be the one that the paraphrase repeats."""
    usages_by_lemma = defaultdict(list)
    for usage in usages:
        usages_by_lemma[lemmatize_word(normalize_word(usage.word), language)].append(usage)
    return {
        lemma: Usage(usage.text, usage.start, usage.end, lemma)
        for lemma, (usage, *repeats) in usages_by_lemma.items()
        if not repeats
    }
