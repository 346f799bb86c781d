from math import exp, log

import pytest

from lexsem.metrics.codwoe_bleu import compute_sense_and_lemma_bleu, tokenize_gloss


def test_sense_bleu_treats_gold_gloss_as_hypothesis():
    """The prediction has every n-gram of the gold gloss, so the score equals the brevity penalty."""
    [score], _ = compute_sense_and_lemma_bleu(["a b c d e f"], ["a b c d"], ["x"])
    assert score == pytest.approx(exp(1 - 6 / 4))


def test_sense_bleu_uses_chen_and_cherry_smoothing_method_four():
    [score], _ = compute_sense_and_lemma_bleu(["a b x y"], ["a b c d"], ["x"])
    precisions = 2 / 4 * 1 / 3 * (log(4) / 10 / 2) * (log(4) / 20 / 1)
    assert score == pytest.approx(precisions**0.25)


def test_lemma_bleu_maximizes_over_glosses_of_same_lemma():
    references = ["a b c d", "e f g h", "i j k l"]
    sense_scores, lemma_scores = compute_sense_and_lemma_bleu(
        ["e f g h", "i j k l", ""], references, ["bank", "bank", "river"]
    )
    assert (sense_scores, lemma_scores) == ([0, 0, 0], [1, 0, 0])


def test_tokenize_gloss_follows_penn_treebank():
    assert " ".join(tokenize_gloss("It isn't (e.g. a cat). Really.")) == "It is n't ( e.g. a cat ) . Really ."
