from collections import Counter

import pytest

from lexsem.processors.probe_classes import UNKNOWN_CLASS, ClassVocabulary
from lexsem.splits.labelled_tokens import LabelledToken


def make_tokens(lemmas, labels):
    return [LabelledToken(None, label, lemma, lemma, "") for lemma, label in zip(lemmas, labels, strict=True)]


def test_class_vocabulary_restricts_baselines_and_candidates_to_the_lemma():
    classes = ClassVocabulary.from_tokens(make_tokens("aaab", "1223"), by_lemma=True)
    majority_labels, random_labels = classes.predict_baselines(make_tokens("abz" * 30, "9" * 90))
    assert majority_labels[:3].tolist() == ["2", "3", ""]
    assert (set(random_labels[::3]), set(random_labels[1::3])) == ({"1", "2"}, {"3"})
    assert classes.get_ranges("abz").tolist() == [[0, 2], [2, 3], [0, 0]]
    assert classes.encode_targets(make_tokens("abz", "211"))[:, 0].tolist() == [1, UNKNOWN_CLASS, UNKNOWN_CLASS]


def test_control_labels_are_fixed_by_word_and_follow_training_frequencies():
    words = [f"w{index}" for index in range(2000)]
    classes = ClassVocabulary.from_tokens(make_tokens(words, "AAAB" * 500), by_lemma=False)
    control_targets = classes.encode_targets(make_tokens(words * 2, "B" * 4000))[:, 1].tolist()
    assert control_targets[:2000] == control_targets[2000:]
    assert Counter(control_targets)[0] / 4000 == pytest.approx(0.75, abs=0.03)


def test_control_labels_are_shuffled_if_there_is_one_word():
    tokens = make_tokens(["bank"] * 40, "AB" * 20)
    classes = ClassVocabulary.from_tokens(tokens, by_lemma=False)
    assert classes.control == "shuffled"
    assert set(classes.encode_targets(tokens)[:, 1].tolist()) == {0, 1}
