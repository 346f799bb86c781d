import time

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexsem.corpora.ledger import Ledger
from lexsem.corpora.targets import resolve_target
from lexsem.corpora.wordlists import parse_list_literal
from lexsem.usage import parse_marks


def resolve_marks(lemma, marked, ledger, language):
    return resolve_target(*parse_marks(marked), lemma, ledger, language)


@pytest.mark.parametrize("declares_language", [True, False])
@pytest.mark.parametrize(
    ("language", "lemma", "marked"),
    [
        ("en", "go", "She [[went]] where they go"),
        ("en", "leave", "He [[left]] before I could leave"),
        ("en", "bad", "It is [[worse]] than bad"),
        ("en", "be", "It[['s]] good to be here"),
        ("en", "give up", "She [[gave]] it up"),
        ("en", "doctor", "Ask [[Dr.]] Lee, the doctor"),
        ("en", "C++", "In [[C++]], not C"),
        ("en", "bank", "The [[bank's]] door"),
        ("fr", "aller", "Il [[ira]] où il veut aller"),
        ("de", "aufstehen", "Sie [[steht]] spät auf"),
        ("de", "anrufen", "Er [[rief]] sie an"),
        ("fi", "vesi", "ota [[wettä]], sillä vesi on hywä"),
        ("sl", "iti", "Potem je [[šel]] domov"),
        ("ar", "قَادَ", "هم لم [[يقودوا]] السيارة"),
        ("ja", "食べる", "パンを[[食べた]]"),
        ("sw", "kwenda", "Jana [[nilienda]] sokoni"),
    ],
)
def test_resolve_target_keeps_irregular_forms_and_old_spellings(language, lemma, marked, declares_language):
    assert resolve_marks(lemma, marked, Ledger(), language if declares_language else None).to_marked_text() == marked


@pytest.mark.parametrize(
    ("language", "lemma", "marked", "expected"),
    [
        (None, "oven", "It is **really** in the oven.", "It is really in the [[oven]]."),
        (None, "go", "She **quickly** went home", "She quickly [[went]] home"),
        ("en", "bank", "Go **back** to the bank", "Go back to the [[bank]]"),
        ("en", "oven", "It is in **the hot oven**", "It is in the hot [[oven]]"),
        ("en", "oven", "In the **(oven).**", "In the ([[oven]])."),
        ("en", "oven", "An oven, and th**e ov**en", "An oven, and the [[oven]]"),
        ("en", "leave", "Sh**e lef**t us", "She [[left]] us"),
        ("en", "to buy", "She **never** bought it", "She never [[bought]] it"),
        ("en", "o'clock", "At two o ' **clock**", "At two [[o ' clock]]"),
        ("en", "C++", "Plan **C** uses C++", "Plan C uses [[C++]]"),
        ("de", "einkaufen", "Er **hat** viel **eingekauft.**", "Er hat viel [[eingekauft]]."),
        ("de", "zurückgehen", "Er **geht** bald **zurück**", "Er [[geht]] bald zurück"),
        ("fr", "finir", "Elle **aura** bientôt fini", "Elle aura bientôt [[fini]]"),
        ("zh", "银行", "我**去银**行", "我去[[银行]]"),
    ],
)
def test_resolve_target_repairs_a_wrong_mark(language, lemma, marked, expected):
    usage = resolve_marks(lemma, marked, Ledger(), language)
    assert (usage.to_marked_text(), usage.lemma) == (expected, lemma)


@pytest.mark.parametrize(
    ("language", "lemma", "marked"),
    [
        ("en", "oven", "We **rarely** cook at home"),
        (None, "oven", "We **rarely** cook at home"),
        ("en", "bank", "We **barely** sat down"),
        ("en", "think", "A **small** thing"),
        ("en", "bank", "<b>1.</b> He deposited it."),
        (None, "uuni", "**1999** oli hyvä vuosi"),
        ("en", "to go", "I want **to** sleep"),
        ("fr", "four", "Il cuisine **très** bien"),
        (None, "uuni", "Hä**n la**ittaa ruokaa"),
    ],
)
def test_resolve_target_rejects_a_mark_on_another_word(language, lemma, marked):
    assert resolve_marks(lemma, marked, Ledger(), language) is None


@pytest.mark.parametrize(
    "lemma", ["bank#n", "bank#1", "bank.n", "bank.n.01", "bank_nn", "bank¹", "bank (2)", "bank2", "bank%1:14:00::"]
)
@pytest.mark.parametrize("marked", ["Two [[banks]] closed", "[[Two]] banks closed", "Tw[[o ban]]ks closed"])
def test_resolve_target_ignores_a_sense_suffix(lemma, marked):
    usage = resolve_marks(lemma, marked, Ledger(), "en")
    assert (usage.to_marked_text(), usage.lemma) == ("Two [[banks]] closed", lemma)


@pytest.mark.parametrize(
    ("language", "lemma", "marked"),
    [
        ("en", "bank#n", "The [[bank]] closed"),
        ("en", "C#", "In [[C#]], not C"),
        ("en", "to go", "She [[went]] where I want to go"),
        ("en", "go1", "She [[went]] home"),
        ("en", "to buy", "She [[bought]] it"),
        ("en", "die out", "They [[died]] out"),
        ("en", "ice cream", "Some ice [[cream]]"),
        ("en", "win", "She [[won]], as they always win"),
        ("en", "life", "Nine [[lives]], one life"),
        ("en", "build", "They are [[building]] what we build"),
        ("en", "close", "It is close, and getting [[closer]]"),
        ("es", "irse", "Ella se [[fue]] ayer"),
        ("es", "ir", "Ellos [[fueron]] sin querer ir"),
        ("it", "lavarsi", "Ci [[laviamo]] le mani"),
        ("de", "antun", "Er [[tat]] ihr nichts an"),
        ("de", "der Hund", "Die [[Hunde]] bellen"),
        ("de", "der Hund", "[[Der Hund]] bellt"),
        ("fr", "se taire", "Il se [[tut]]"),
        ("fr", "se taire", "Il [[se tut]]"),
        ("fr", "s'asseoir", "Il s'[[assit]]"),
        ("ru", "говорить", "Он [[сказал]] правду"),
    ],
)
def test_resolve_target_keeps_a_correct_mark_without_a_note(language, lemma, marked):
    ledger = Ledger()
    assert resolve_marks(lemma, marked, ledger, language).to_marked_text() == marked
    assert not ledger.notes


@pytest.mark.parametrize(
    ("language", "lemma", "marked"),
    [
        ("en", "plant", "The <b>planet</b> has one plant."),
        ("en", "think", "That <b>thing</b> made me think."),
        ("en", "cat", "The <b>cut</b> hurt the cat."),
        ("en", "car", "The <b>carpet</b> is in the car."),
        ("en", "bank", "The <b>banquet</b> was at the bank."),
        ("en", "bank", "The <b>banker</b> left the bank."),
        ("en", "train", "The <b>rain</b> delayed the train."),
        ("en", "bank", "<b>1.</b> He left the bank."),
        ("fr", "avoir", "Il <b>aime</b> avoir raison."),
        ("es", "ir", "La <b>vaca</b> quiere ir."),
        ("es", "ir", "El <b>fuego</b> no quiere ir."),
    ],
)
def test_resolve_target_moves_a_mark_from_a_similar_word(language, lemma, marked):
    ledger = Ledger()
    assert resolve_marks(lemma, marked, ledger, language).word == lemma
    assert ledger.notes == {"targets moved to a form of their lemma": 1}


@pytest.mark.parametrize(
    ("language", "lemma", "marked"),
    [
        ("en", "plant", "The [[planet]] is large"),
        ("en", "think", "A small [[thing]]"),
        ("fr", "banque", "Le [[banquet]] de la banque"),
        ("fr", "porter", "Il [[porte]] ce qu'il peut porter"),
    ],
)
def test_resolve_target_counts_a_dictionary_word_with_another_lemma_as_unverified(language, lemma, marked):
    ledger = Ledger()
    assert resolve_marks(lemma, marked, ledger, language).to_marked_text() == marked
    assert ledger.notes == {"targets kept as marked, but not verified as a form of their lemma": 1}


def test_resolve_target_counts_changed_and_unverified_targets():
    ledger = Ledger()
    for text, span in [("an oven", (3, 7)), ("an oven.", (3, 8)), ("an oven", (0, 2)), ("zzyx qqq", (0, 4))]:
        resolve_target(text, [span], "oven", ledger, "en")
    assert ledger.notes == {
        "targets trimmed of spaces or punctuation": 1,
        "targets moved to a form of their lemma": 1,
        "targets kept as marked, but not verified as a form of their lemma": 1,
    }


ALPHABET = "ab .+-'[]é\u0301银\n"


@given(st.text(ALPHABET), st.tuples(st.integers(-2, 12), st.integers(-2, 12)), st.text(ALPHABET, max_size=4))
def test_resolve_target_returns_a_valid_usage_or_none(text, span, lemma):
    usage = resolve_target(text, [span], lemma, Ledger(), "en")
    assert usage is None or (usage.text, usage.lemma) == (text, lemma)


@pytest.mark.parametrize("fragment", ["<b>", "<b>[[", "[[", "[['", "** [[", "<b>a</b> ", "<strong><t>", "[ "])
def test_mark_and_list_parsers_run_in_linear_time(fragment):
    cell = fragment * (90_000 // len(fragment))
    start = time.process_time()
    parse_marks(cell)
    parse_list_literal(cell)
    assert time.process_time() - start < 1
