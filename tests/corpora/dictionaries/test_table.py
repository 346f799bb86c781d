import json

import pyarrow as pa
import pytest
from pyarrow import parquet

from lexsem.corpora.dictionaries.table import read_dictionary
from lexsem.corpora.ledger import Ledger
from lexsem.errors import InputError
from lexsem.records import Entry, Usage


def read_csv(directory, content, columns=None, ledger=None):
    (directory / "table.csv").write_bytes(content.encode())
    return list(read_dictionary(directory / "table.csv", ledger or Ledger(), columns))


def test_read_dictionary_yields_entries_and_counts_dropped_rows(tmp_path):
    content = (
        "Lemme;gloss;example;pos;split\r\n"
        "courir;aller vite;Il <b>court</b>, elle <b>court</b>.;verbe;Dev\r\n"
        ' cafe\u0301 ;"boisson\r\nchaude";Un café noir.;;TRAIN\r\n'
        "nul;;;;\r\n"
        ";sans mot;;;\r\n"
        "null;rien;;;\r\n"
    )
    ledger = Ledger()
    assert read_csv(tmp_path, content, {"word": "Lemme", "pos": None}, ledger) == [
        Entry("courir", "aller vite", (Usage("Il court, elle court.", 3, 8, "courir"),), "verbe", "validation"),
        Entry("café", "boisson\nchaude", ("Un café noir.",), None, "train"),
        Entry("null", "rien"),
    ]
    assert (ledger.read, ledger.dropped) == (5, {"empty gloss": 1, "empty word": 1})


def test_read_dictionary_accepts_a_list_of_examples(tmp_path):
    records = [{"word": "run", "gloss": "to hurry", "example": ["She [[ran]].", None, " ", "I run."]}]
    (tmp_path / "t.jsonl").write_text(json.dumps(records[0]))
    parquet.write_table(pa.Table.from_pylist(records), tmp_path / "t.parquet")
    expected = Entry("run", "to hurry", (Usage("She ran.", 4, 7, "run"), "I run."))
    for name in ("t.jsonl", "t.parquet"):
        assert list(read_dictionary(tmp_path / name, Ledger())) == [expected]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("word,gloss,split\na,b,train\nc,d,spare\n", "table.csv, line 3: the split 'spare' is unknown"),
        ("word,gloss,example\na,b,\"[{'text': 'a'}]\"\n", "table.csv, line 2: .* not a list of texts"),
        ("word,gloss,example,offsets\na,b,\"['a', 'b']\",0:1\n", "table.csv, line 2: .* offsets and 2 examples"),
    ],
)
def test_read_dictionary_reports_the_line_of_an_invalid_row(tmp_path, content, message):
    with pytest.raises(InputError, match=message):
        read_csv(tmp_path, content)


@pytest.mark.parametrize("header", ["example", "Examples"])
@pytest.mark.parametrize(
    "cell", ["['a pot', 'the pot']", '["a pot", null, "the pot"]', "[['a pot'], ['the pot']]", "['a pot' 'the pot']"]
)
def test_read_dictionary_splits_a_list_literal(tmp_path, header, cell):
    quoted_cell = cell.replace('"', '""')
    entries = read_csv(tmp_path, f'id,word,gloss,{header}\n007,pot,a vessel,"{quoted_cell}"\n')
    assert entries == [Entry("pot", "a vessel", ("a pot", "the pot"), id="007")]


def test_read_dictionary_checks_offsets_and_marks(tmp_path):
    rows = ["  two mice,6:10", "a mouse,1:6", "the **big** mouse,", "the **big** dog,"]
    ledger = Ledger()
    content = "word,gloss,example,offsets\n" + "".join(f"mouse,a rodent,{row}\n" for row in rows)
    examples = [entry.examples[0] for entry in read_csv(tmp_path, content, ledger=ledger)]
    assert [usage.to_marked_text() for usage in examples[:3]] == ["  two [[mice]]", "a [[mouse]]", "the big [[mouse]]"]
    assert (examples[3], ledger.notes["examples whose target is not a form of the word"]) == ("the big dog", 1)
