"""The rates of three kinds of error in generated glosses (Mickus 2022, Table 4.7)."""

import random
from collections.abc import Sequence

from sklearn.feature_extraction.text import CountVectorizer
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.svm import LinearSVC

from lexsem.corpora.wordforms import get_word_class, split_words
from lexsem.metrics.bootstrap import bootstrap_mean
from lexsem.metrics.glosses import has_repetition, has_self_reference
from lexsem.records import DefinedUsage
from lexsem.results import Figure

_MAX_CLASSIFIER_ITEMS = 20_000


def build_error_metrics(
    items: Sequence[DefinedUsage], glosses: Sequence[str], training_items: Sequence[DefinedUsage], language: str | None
) -> list[Figure]:
    """Returns the rates of self-reference, repetition and a wrong part of speech.

    Each rate is also computed on the gold glosses, with the suffix `_gold`, where it shows the detector's noise.

    Args:
        items: The tested items.
        glosses: The generated gloss of each item.
        training_items: The data of the part-of-speech classifier. Without two classes, `wrong_pos` is omitted.
        language: The language code by which inflections of a headword are recognized.
    """
    headwords, metrics = [item.headword for item in items], []
    tagged_indices = [index for index, item in enumerate(items) if item.pos]
    classifier = _fit_word_class_classifier(training_items) if tagged_indices else None
    references = [item.gloss for item in items]
    for texts, key_suffix, label_suffix in ((glosses, "", ""), (references, "_gold", ", in the gold glosses")):
        self_references = [has_self_reference(*pair, language) for pair in zip(texts, headwords, strict=True)]
        rates = [
            ("self_reference", "Self-reference rate", bootstrap_mean(self_references, headwords)),
            ("repetition", "Repetition rate", bootstrap_mean(list(map(has_repetition, texts)), headwords)),
        ]
        if classifier is not None:
            word_classes = classifier.predict(texts).tolist()
            mismatches = [word_classes[index] != get_word_class(items[index].pos) for index in tagged_indices]
            mismatch_rate = bootstrap_mean(mismatches, [headwords[index] for index in tagged_indices])
            rates.append(("wrong_pos", "Rate of a wrong part of speech", mismatch_rate))
        metrics += [Figure(key + key_suffix, label + label_suffix, rate) for key, label, rate in rates]
    return metrics


def _fit_word_class_classifier(training_items: Sequence[DefinedUsage]) -> Pipeline | None:
    """Returns a classifier of a headword's part of speech from its gloss, or None without two classes."""
    tagged_items = [item for item in training_items if item.pos]
    tagged_items = random.Random(0).sample(tagged_items, min(len(tagged_items), _MAX_CLASSIFIER_ITEMS))
    word_classes = [get_word_class(item.pos) for item in tagged_items]
    if len(set(word_classes)) < 2:
        return None
    classifier = make_pipeline(CountVectorizer(analyzer=_extract_features), LinearSVC(C=0.1, random_state=0))
    return classifier.fit([item.gloss for item in tagged_items], word_classes)


def _extract_features(gloss: str) -> list[str]:
    """Returns the first three words, the first bigram, and suffixes of the first two words."""
    first, second, third = [*split_words(gloss), "", "", ""][:3]
    suffixes = [f"-{first[-size:]}" for size in (1, 2, 3)]
    return [f"1 {first}", f"2 {second}", f"3 {third}", f"12 {first} {second}", f"2-{second[-2:]}", *suffixes]
