"""Dialects of CSV, TSV and JSON."""

import pytest

from lexsem.corpora.ledger import Ledger
from lexsem.corpora.tables import read_table
from lexsem.errors import InputError


@pytest.fixture
def read_content(tmp_path):
    def read_content(content, name="t.csv", required=("word", "gloss")):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        rows = read_table(tmp_path / name, Ledger(), required=required)
        return [tuple(row.get_raw_text(column) for column in required) for row in rows]

    return read_content


@pytest.mark.parametrize(
    "content",
    [
        'word,gloss\nbank,"a side, a shore"\ncafé,a bar',
        "\ufeffword;gloss\r\nbank;a side, a shore\r\n;\r\n\r\ncafé;a bar\r\n",
        "word\tgloss\rbank\ta side, a shore\rcafé\ta bar\r",
        '"word"\t"gloss"\n"bank"\t"a side, a shore"\n"café"\t"a bar"\n',
        "sep=:\nword:gloss\nbank:a side, a shore\ncafé:a bar\n",
        '"My words, 2024\n\n Gloss | WORD \na side, a shore|bank\na bar|café\n',
        'word, gloss\nbank, "a side, a shore"\ncafé, a bar\n',
        'word, gloss\nbank,"a side, a shore"\ncafé, a bar\n',
        ',word,gloss,,\n0,bank,"a side, a shore",,\n1,café,a bar\n',
        'word,"my\nnotes",gloss\nbank,,"a side, a shore"\ncafé,,a bar\n',
    ],
)
def test_read_table_detects_dialect(read_content, content):
    assert read_content(content) == [("bank", "a side, a shore"), ("café", "a bar")]


@pytest.mark.parametrize(
    "glosses",
    [['"open', "plain"], ['"open', "plain", 'five"'], ['"big" house'], ['"Go!"', 'he said "go"']],
)
def test_read_table_preserves_literal_quotes_in_tsv(read_content, glosses):
    content = "word\tgloss\n" + "".join(f"a\t{gloss}\n" for gloss in glosses)
    assert read_content(content, "t.tsv") == [("a", gloss) for gloss in glosses]


def test_read_table_preserves_commas_in_single_column(read_content):
    assert read_content('text\ntext, then more\n"a, ""b"""\n', required=("text",)) == [
        ("text, then more",),
        ('a, "b"',),
    ]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('word,gloss\na,"two\nlines"\nb,c,d\n', "line 4: the header has 2 columns and this row has 3"),
        ("word,gloss,pos\na,b\n", "line 2: the header has 3 columns and this row has 2"),
        ("word,gloss,pos\na,b, c,\n", "line 2: the header has 3 columns and this row has 4"),
        ('word,gloss\na,b\nc,"open\nd,e\n', "line 3: a quote opens"),
        ('word,gloss\nc,"open\nd,"e"\n', "line 2: a quote opens"),
        ('word,gloss\nc,"open\nd,e\nf,five"\n', "line 2: .* encloses the rows up to line 4"),
        ('word\tgloss\na\t"a ""b"""\nc\t"open\n', "line 3: a quote opens"),
        ('"word"\t"gloss"\n"a"\t"b"\n"c"\t"open\n', "line 3: a quote opens"),
        ("word,gloss,Word\na,b,c\n", "line 1: 2 columns are called 'word'"),
        ("Mots, 2024\nLemme;Sens\na;b, c, d\ne;f\n", "line 2: .*Found: 'Lemme', 'Sens'"),
        ("word,gloss\n\n", "no rows of data"),
        ("word,gloss\na,b\ncafé,c\n".encode("cp1252"), "line 3: this is not UTF-8"),
        ("word,gloss\na,b\n".encode("utf-16-le"), "line 1: this is not UTF-8"),
    ],
)
def test_read_table_rejects_malformed_delimited_text(read_content, content, message):
    with pytest.raises(InputError, match=message):
        read_content(content)


def test_read_table_accepts_json_objects_with_different_keys(read_content):
    content = '{"word": 12}\n\n{"Gloss": NaN, "word": true}\n{"word": "a", "gloss": "b"}\n'
    assert read_content(content, "t.jsonl") == [("12", ""), ("true", ""), ("a", "b")]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('{"word": "a", "gloss": "b"}\n\n{"word": "c",\n', "line 3: this is not valid JSON"),
        ('[\n{"word": "a", "gloss": "b"},\n{word}\n]', "line 3: this is not valid JSON"),
        ('[{"word": "a", "gloss": "b"}, "c"]', "item 2: a row must be a JSON object"),
        ('{"word": "a", "gloss": ["b"]}', "line 1: gloss holds a list"),
        ('{"word": "a", "gloss": {"en": "b"}}', "line 1: gloss holds a nested object"),
        ('{"word": "a", "gloss": "b", "gloss": "c"}', "line 1: 2 columns are called 'gloss'"),
    ],
)
def test_read_table_rejects_malformed_json(read_content, content, message):
    with pytest.raises(InputError, match=message):
        read_content(content, "t.json")
