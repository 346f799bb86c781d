import pytest

from lexsem.corpora.concordance import find_occurrences, find_usages
from lexsem.records import Text


def test_find_usages_returns_one_usage_per_distinct_sentence():
    texts = [Text("mine", ("Banks bank on it.", "An embankment.", "Ice cream and ice.", "Banks bank on it."))]
    usages_by_word = find_usages(texts, ["bank", "ice cream", "oak"], 5, "en")
    assert {word: [usage.to_marked_text() for usage in usages] for word, usages in usages_by_word.items()} == {
        "bank": ["[[Banks]] bank on it."],
        "ice cream": ["[[Ice cream]] and ice."],
        "oak": [],
    }


def test_find_usages_samples_from_entire_text():
    [usages] = find_usages([Text("mine", (f"oak {index}" for index in range(1000)))], ["oak"], 100).values()
    assert len(usages) == 100 and 35 < sum(int(usage.text[4:]) >= 500 for usage in usages) < 65


@pytest.mark.parametrize(
    ("target", "sentence", "expected"),
    [
        ("C++", "C, C# and c++.", ["c++"]),
        ("C", "C++, C# and C.", ["C"]),
        (".NET", "A net, asp.net and .NET", [".NET"]),
        ("U.S.", "U S troops left the U.S.", ["U.S."]),
        ("ice cream", "Ice, cream; ice. Cream - ice - cream, ice-cream", ["ice-cream"]),
        ("AT&T", "At T, AT&T", ["AT&T"]),
        ("&", "R&D & more", ["&"]),
        ("银行", "银，行，银行", ["银行"]),
    ],
)
def test_find_occurrences_matches_symbols_and_punctuation(target, sentence, expected):
    assert [usage.word for usage in find_occurrences([Text("mine", [sentence])], [target])] == expected


@pytest.mark.parametrize("language", ["en", "EN", "english", "en-GB"])
def test_find_occurrences_normalizes_language(language):
    assert [usage.word for usage in find_occurrences([Text("mine", ["An oak, two oaks"])], ["oak"], language)] == [
        "oak",
        "oaks",
    ]


@pytest.mark.parametrize(
    ("language", "targets", "sentence", "expected"),
    [
        ("de", ["Straße", "Fuß", "Größe"], "Straßen, Füße und Größen", ["Straßen", "Füße", "Größen"]),
        ("en", ["win", "leave", "feel"], "She won, left and felt fine", ["won", "left", "felt"]),
        ("en", ["don", "won", "win"], "I don't and WON’T, said the don's son", ["don"]),
        ("en", ["don't"], "I don't", ["don't"]),
        ("en", ["well", "god"], "The best good", []),
        (None, ["win"], "She won", []),
    ],
)
def test_find_occurrences_matches_inflections_but_not_negated_auxiliaries(language, targets, sentence, expected):
    assert [usage.word for usage in find_occurrences([Text("mine", [sentence])], targets, language)] == expected
