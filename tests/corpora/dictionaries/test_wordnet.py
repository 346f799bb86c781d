from collections import Counter

import pytest

from lexsem.corpora.dictionaries.wordnet import read_wordnet, split_gloss
from lexsem.corpora.ledger import Ledger
from lexsem.errors import InputError
from lexsem.records import Entry


def write_database(directory, **synsets):
    for name in ("noun", "verb", "adj", "adv"):
        (directory / f"data.{name}").write_text(f"  1 A licence.\n{synsets.get(name, '')}\n")


def test_read_wordnet_yields_an_entry_per_lemma(tmp_path):
    write_database(
        tmp_path,
        noun='00000001 06 n 02 tea_urn 0 urn 1 001 @ 00000009 n 0000 | a tank for tea; "fill the urn"  ',
        adj="00000002 00 s 01 adrift(p) 0 000 | not moored  ",
        adv='00000003 02 r 01 so 0 000 | ; "so it goes"',
    )
    ledger = Ledger()
    assert list(read_wordnet(tmp_path, ledger)) == [
        Entry("tea urn", "a tank for tea", ("fill the urn",), "noun"),
        Entry("urn", "a tank for tea", ("fill the urn",), "noun"),
        Entry("adrift", "not moored", (), "adjective"),
    ]
    assert (ledger.read, ledger.dropped) == (4, {"no definition": 1})


def test_read_wordnet_parses_the_word_count_as_hexadecimal(tmp_path):
    words = " ".join(f"w{number} 0" for number in range(16))
    write_database(tmp_path, verb=f"00000001 29 v 10 {words} 000 01 + 02 00 | do")
    assert [entry.word for entry in read_wordnet(tmp_path, Ledger())] == [f"w{number}" for number in range(16)]


@pytest.mark.parametrize(
    ("gloss", "definition", "examples"),
    [
        ("wet; damp;", "wet; damp", ()),
        ('wet; "it rained; we ran"- A. Poet; "wet socks"', "wet", ("it rained; we ran", "wet socks")),
        ('wet:"wet socks", "wet hair" (informal)', "wet", ("wet socks", "wet hair")),
        ('wet, e.g., "wet socks"', "wet", ("wet socks",)),
        ('wet (as in "wet paint"); "wet socks"', 'wet (as in "wet paint")', ("wet socks",)),
        ('said in the phrase "wet through"', 'said in the phrase "wet through"', ()),
        ('wet "the dog came home all wet"', "wet", ("the dog came home all wet",)),
        ('wet; "wet socks; "wet hair"', "wet", ("wet socks", "wet hair")),
        ('wet; wet socks"', "wet", ("wet socks",)),
        ('wet"', "wet", ()),
    ],
)
def test_split_gloss_separates_definition_and_examples(gloss, definition, examples):
    assert split_gloss(gloss) == (definition, examples)


def test_read_wordnet_reports_the_line_of_a_malformed_synset(tmp_path):
    write_database(tmp_path, noun="urn: a tank")
    with pytest.raises(InputError, match=r"data\.noun, line 2: This is not a synset"):
        list(read_wordnet(tmp_path, Ledger()))


def test_read_wordnet_matches_published_counts(public_data):
    counts = Counter(entry.pos for entry in read_wordnet(public_data("wordnet"), Ledger()))
    assert counts == {"noun": 146_347, "verb": 25_047, "adjective": 30_004, "adverb": 5_580}
