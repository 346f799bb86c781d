import math

import numpy as np
import pytest
import sacrebleu
from hypothesis import given
from hypothesis import strategies as st
from nltk.translate.bleu_score import brevity_penalty, closest_ref_length, modified_precision

from lexsem.metrics import glosses

PREDICTIONS = ["Action de lever un poids très lourd.", "Petit chat.", "Qui a rapport à la mer du nord."]
REFERENCES = ["Action de lever un poids.", "Jeune chat.", "Qui a rapport à la terre."]
HEADWORDS = ["levage", "chaton", "terrestre"]


def test_bleu_and_chrf_match_sacrebleu():
    assert glosses.compute_bleu(PREDICTIONS, REFERENCES, HEADWORDS).value == pytest.approx(
        sacrebleu.corpus_bleu(PREDICTIONS, [REFERENCES]).score
    )
    assert glosses.compute_chrf(PREDICTIONS, REFERENCES, HEADWORDS).value == pytest.approx(
        sacrebleu.corpus_chrf(PREDICTIONS, [REFERENCES]).score
    )


def test_perplexity_is_weighted_by_token():
    nats, token_counts = np.array([math.log(2), 3 * math.log(32)]), np.array([1, 3])
    assert glosses.compute_perplexity(nats, token_counts, ["a", "b"]).value == pytest.approx(16)


@pytest.mark.parametrize(
    ("prediction", "reference", "expected"),
    [
        ("a b c d", "a c e", 4 / 7),
        ("côte", "côté", 0),
        ("Été.", "été", 1),
        ("кот спит", "кот ест", 0.5),
        ("", "a", 0),
    ],
)
def test_rouge_l_keeps_accents_and_scripts(prediction, reference, expected):
    assert glosses.compute_rouge_l(prediction, reference) == pytest.approx(expected)


def test_count_words_includes_punctuation_and_end_token():
    assert glosses.count_words("Action d'abaisser, baisse.") == 8


@pytest.mark.parametrize(
    ("gloss", "headword", "expected"),
    [
        ("Les Chevaux.", "cheval", True),
        ("Petit chaton.", "chat", False),
        ("Une pomme de terre.", "pomme de terre", True),
        ("Une pomme.", "pomme de terre", False),
    ],
)
def test_has_self_reference_matches_whole_inflected_headword(gloss, headword, expected):
    assert glosses.has_self_reference(gloss, headword, "fr") is expected


@pytest.mark.parametrize(
    ("gloss", "expected"),
    [("Rendre petit ou petit.", True), ("de de", True), ("Bord de la rive de la mer.", False)],
)
def test_has_repetition_detects_adjacent_or_long_words(gloss, expected):
    assert glosses.has_repetition(gloss) is expected


# The expected values are from code/evaluation/evaluate_definitions_with_references.py in ltgoslo/definition_modeling.
@pytest.mark.parametrize(
    ("prediction", "reference", "expected_bleu", "expected_rouge_l"),
    [
        ("a unit of 2.5 cm, e.g. an inch.", "A unit of length, 2.5 cm (eg an inch) .", 0.1932500975, 0.94736842),
        ("a young cat", "a young cat", 0, 1),
        ("", "a young cat", 0, 0),
        ("Qui a rapport à l'été.", "Qui a rapport à la fin de l'été.", 0.3880684295, 0.76923077),
    ],
)
def test_ltg_metrics_match_their_scorer(prediction, reference, expected_bleu, expected_rouge_l):
    assert glosses.compute_ltg_bleu(prediction, reference) == pytest.approx(expected_bleu)
    assert glosses.compute_ltg_rouge_l(prediction, reference) == pytest.approx(expected_rouge_l)


def test_huang_bleu_matches_worked_values():
    predictions = ["a small cat .", "a big dog", "", "dog"]
    scores = glosses.compute_huang_bleu(predictions, ["a small feline", "a big dog too.", "pet", "hound"], "aaab")
    # "a" has two references, since a gloss of one token is not one, and "b" has only the headword.
    assert scores == pytest.approx([(3 / 4 * 2 / 3 * 1 / 2) ** 0.25, 1, 0, (1 / 2) ** 0.25])


@given(st.lists(st.lists(st.sampled_from("abc"), min_size=4, max_size=9), min_size=2, max_size=4))
def test_huang_bleu_matches_nltk_counts(token_lists):
    prediction, *references = token_lists
    precisions = [modified_precision(references, prediction, order) for order in range(1, 5)]
    expected = math.prod((value.numerator + 1) / (value.denominator + 1) for value in precisions) ** 0.25
    expected *= brevity_penalty(closest_ref_length(references, len(prediction)), len(prediction))
    count = len(references)
    scores = glosses.compute_huang_bleu([" ".join(prediction)] * count, list(map(" ".join, references)), "w" * count)
    assert scores == pytest.approx([expected] * count)
