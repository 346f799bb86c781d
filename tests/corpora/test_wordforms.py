import pytest

from lexsem.corpora.wordforms import find_headword


@pytest.mark.parametrize(
    ("language", "headword", "marked"),
    [
        ("fr", "chat", "Un achat pour le [[chat]] et un autre chat"),
        ("fr", "œil", "Il ouvre les [[yeux]]"),
        ("fr", "œuvre", "Une belle [[oeuvre]]"),
        ("fr", "école", "L’[[École]] ferme"),
        ("fr", "école", "Une [[e\u0301cole]] ferme"),
        ("fr", "chanter", "Il la [[chantoit]] trop"),
        ("fr", "pomme de terre", "Des [[pommes de terre]] et une pomme"),
        ("fr", "arc-en-ciel", "Deux [[arcs-en-ciel]]"),
        ("en", "give up", "She [[gave up]] early"),
        ("en", "run", "He ran a [[run]]"),
        ("en", "C++", "Written in C and [[C++]] alike"),
        (None, "walk", "They [[walked]] home"),
        ("zh", "银行", "我去[[银行]]取钱"),
        ("hi", "पानी", "मुझे [[पानी]] चाहिए"),
        ("en", "C", "Not C++ but [[C]]"),
        ("en", ".NET", "A net for [[.NET]]"),
        ("en", "Dr.", "Ask [[Dr]] Who"),
        ("en", "ice cream", "No ice, cream or [[ice-cream]]"),
        ("hr", "čovjek", "Vidim [[čovjeka]]"),
        ("en", "&", "salt [[&]] pepper"),
    ],
)
def test_find_headword_matches_forms(language, headword, marked):
    usage = find_headword(headword, marked.replace("[[", "").replace("]]", ""), language)
    assert (usage.to_marked_text(), usage.lemma) == (marked, headword)


@pytest.mark.parametrize(
    ("headword", "text"),
    [
        ("cat", "a category"),
        ("art", "the party"),
        ("give up", "give it"),
        ("C++", "plan C"),
        ("ice cream", "On ice. Cream"),
        ("nation", "nationality"),
    ],
)
def test_find_headword_ignores_other_words(headword, text):
    assert find_headword(headword, text, "en") is None
