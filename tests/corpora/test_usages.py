import csv

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexsem.corpora.ledger import Ledger
from lexsem.corpora.usages import read_pairs, read_usages
from lexsem.errors import InputError
from lexsem.records import AnnotatedUsage, Usage, UsagePair


def write_csv(directory, *rows, separator=","):
    with (directory / "t.csv").open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, rows[0], delimiter=separator)
        writer.writeheader()
        writer.writerows(rows)
    return directory / "t.csv"


@pytest.mark.parametrize(
    ("row", "expected"),
    [
        ({"text": " a\r\nbank ", "start": 4, "end": "8.0"}, Usage(" a\r\nbank ", 4, 8)),
        ({"text": "Bank it", "start": 0, "end": 4, "word": "bank"}, Usage("Bank it", 0, 4)),
        ({"text": "she  ran, fast", "index": 1, "lemma": "run"}, Usage("she  ran, fast", 5, 8, "run")),
        ({"text": "bank on a (bank)", "index": 3, "word": "bank"}, Usage("bank on a (bank)", 11, 15)),
        ({"text": "an ice cream", "index": 1, "word": "ice cream"}, Usage("an ice cream", 3, 12)),
        ({"text": "She [[ran]].", "word": "run"}, Usage("She ran.", 4, 7, "run")),
        ({"text": "Bankers bank.", "word": "bank"}, Usage("Bankers bank.", 8, 12)),
        ({"text": "C++ or C#", "word": "c++"}, Usage("C++ or C#", 0, 3)),
        ({"text": "a bank", "start": 2, "end": 5, "word": "bank"}, Usage("a bank", 2, 6, "bank")),
        ({"text": "a bank loan", "index": 2, "word": "bank"}, Usage("a bank loan", 2, 6, "bank")),
        ({"text": "a **big** bank", "word": "bank"}, Usage("a big bank", 6, 10, "bank")),
        ({"text": "a **big** **bank**", "word": "bank"}, Usage("a big bank", 6, 10, "bank")),
        ({"text": "She ran", "start": 4, "end": 7, "word": "run"}, Usage("She ran", 4, 7, "run")),
        ({"text": "a bank", "offsets": "2:6"}, Usage("a bank", 2, 6)),
        ({"text": "a bank", "start": "2:6", "end": "2:6"}, Usage("a bank", 2, 6)),
        ({"text": "a bank", "start": "2:6"}, Usage("a bank", 2, 6)),
        ({"text": "a bank", "indexes_target_token": "[2, 6]"}, Usage("a bank", 2, 6)),
        ({"text": "iso weden", "indices_target_token": "4:9", "word": "vesi"}, Usage("iso weden", 4, 9, "vesi")),
        ({"text": "कमी कम", "word": "कम"}, Usage("कमी कम", 4, 6)),
    ],
)
def test_read_usages_parses_each_target_notation(tmp_path, row, expected):
    assert list(read_usages(write_csv(tmp_path, row), Ledger())) == [AnnotatedUsage(expected)]


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ({"text": "a bank", "start": 2, "end": 7}, "out of range"),
        ({"text": "a bank", "start": 2, "end": ""}, "end is '', which is not a non-negative integer"),
        ({"text": "a bank", "start": "2.5", "end": 6}, "not a non-negative integer"),
        ({"text": "a bank", "start": "2.000", "end": 6}, "not a non-negative integer"),
        ({"text": "a bank", "start": 1, "end": 5}, "a space at its edge"),
        ({"text": "a bank", "offsets": "2 to 6"}, "not start:end"),
        ({"text": "[['a bank'], ['the bank']]", "word": "bank"}, "is a list"),
        ({"text": "[[bank]] on a [[bank]]", "word": "bank"}, "2 marked words"),
        ({"text": "only C++", "word": "C"}, "occurs 0 times"),
        ({"text": "a bank", "index": 2}, "no token 2"),
        ({"text": "a bank", "index": -1}, "not a non-negative integer"),
        ({"text": "[[a]] [[bank]]"}, "2 marked words"),
        ({"text": "Bank on a bank", "word": "bank"}, "occurs 2 times"),
        ({"text": "two banks", "word": "bank"}, "occurs 0 times"),
        ({"text": "a bank"}, "text has no target"),
    ],
)
def test_read_usages_reports_line_of_invalid_target(tmp_path, row, message):
    with pytest.raises(InputError, match=f"t.csv, line 2: .*{message}"):
        list(read_usages(write_csv(tmp_path, row), Ledger()))


def test_read_usages_maps_word_column_to_lemma(tmp_path):
    path = write_csv(tmp_path, {"text": "She ran", "start": 4, "end": 7, "word": "run"})
    assert list(read_usages(path, Ledger(), {"lemma": "word"})) == [AnnotatedUsage(Usage("She ran", 4, 7, "run"))]


def test_read_usages_notes_span_inside_word(tmp_path):
    ledger = Ledger()
    rows = {"text": "riverbank", "start": 5, "end": 9}, {"text": "", "start": 0, "end": 1}
    assert [item.usage.word for item in read_usages(write_csv(tmp_path, *rows), ledger)] == ["bank"]
    assert (ledger.notes, ledger.dropped) == ({"target is part of a longer word": 1}, {"empty text": 1})


def test_read_pairs_counts_a_row_without_a_form_of_its_lemma(tmp_path):
    row = {"word": "oven", "text1": "The [[oven]] is hot.", "text2": "It is in the [[oven]].", "label": 1}
    ledger = Ledger()
    pairs = list(read_pairs(write_csv(tmp_path, row, row | {"text2": "It is [[very]] hot."}), ledger))
    assert (len(pairs), ledger.dropped) == (1, {"with a target that is not a form of its lemma": 1})


contexts = st.text(' \r\n";e\u0301銀😀[]')
usages = st.builds(
    lambda before, word, after: Usage(before + word + after, len(before), len(before + word)),
    contexts,
    st.text('aé"😀', min_size=1),
    contexts,
)


@given(usages, usages, st.floats(allow_nan=False, allow_infinity=False))
def test_read_pairs_round_trips(tmp_path_factory, first, second, label):
    row = {"label": label}
    for side, usage in zip("12", (first, second), strict=True):
        row |= {f"text{side}": usage.text, f"start{side}": usage.start, f"end{side}": usage.end}
    path = write_csv(tmp_path_factory.getbasetemp(), row)
    assert list(read_pairs(path, Ledger())) == [UsagePair(first, second, label)]


def test_read_pairs_applies_shared_columns_to_both_sides(tmp_path):
    row = {"id": "007", "word": "ran", "word2": "runs", "lemma": "run", "text1": "I ran", "text2": "It runs"}
    row |= {"Score": "3,5", "split": "Test"}
    ledger = Ledger()
    pairs = read_pairs(write_csv(tmp_path, row, row | {"Score": ""}, row | {"text2": ""}), ledger, {"label": "score"})
    assert list(pairs) == [UsagePair(Usage("I ran", 2, 5, "run"), Usage("It runs", 3, 7, "run"), 3.5, "007", "test")]
    assert (ledger.read, ledger.dropped) == (3, {"empty label": 1, "empty text": 1})


def read_whole_pair(directory, label, separator=","):
    path = write_csv(directory, {"text1": " cup", "text2": "a mug", "label": label}, separator=separator)
    return next(read_pairs(path, Ledger(), whole=True))


@pytest.mark.parametrize(
    ("label", "expected"),
    [
        ("T", 1),
        ("f", 0),
        ("TRUE", 1),
        ("no", 0),
        ("Same", 1),
        ("different", 0),
        ("−0,125", -0.125),
        ("1e-1", 0.1),
    ],
)
def test_read_pairs_parses_label(tmp_path, label, expected):
    assert read_whole_pair(tmp_path, label) == UsagePair(Usage.whole("cup"), Usage.whole("a mug"), expected)


@pytest.mark.parametrize("label", ["nan", "inf", "1e999", "NA", "1_0", "1,234.5", "50%"])
def test_read_pairs_rejects_invalid_label(tmp_path, label):
    with pytest.raises(InputError, match=r"line 2: label is .* not a number"):
        read_whole_pair(tmp_path, label)


def test_read_pairs_accepts_ambiguous_decimal_comma_only_with_semicolons(tmp_path):
    assert read_whole_pair(tmp_path, "3,333", ";").label == 3.333
    with pytest.raises(InputError, match=r"ambiguous\. Write 3\.333 or 3333"):
        read_whole_pair(tmp_path, "3,333")


@pytest.mark.parametrize(
    "cell", ["shore; river side,", "['shore', 'river side']", "['shore' 'river side']", "shore 3;river side 1;"]
)
def test_read_usages_parses_substitute_lists(tmp_path, cell):
    [item] = read_usages(write_csv(tmp_path, {"text": "a [[bank]]", "pos": "N", "substitutes": cell}), Ledger())
    assert (item.pos, item.substitutes) == ("N", ("shore", "river side"))


@pytest.mark.parametrize("cell", ["[shore, edge]", "[1, 2]"])
def test_read_usages_rejects_invalid_list_literal(tmp_path, cell):
    with pytest.raises(InputError, match="no brackets"):
        list(read_usages(write_csv(tmp_path, {"text": "a [[bank]]", "substitutes": cell}), Ledger()))
