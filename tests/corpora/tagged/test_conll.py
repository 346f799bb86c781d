import pytest

from lexsem import InputError
from lexsem.corpora.ledger import Ledger
from lexsem.corpora.tagged.conll import read_conll

EXPECTED = [("[[#]] Paris", "O"), ("# [[Paris]]", "B-loc"), ('[["]]', "O")]


def read_labelled_tokens(path, content, **columns):
    path.write_bytes(content.encode())
    return [(item.usage.to_marked_text(), item.label) for item in read_conll(path, Ledger(), **columns)]


@pytest.mark.parametrize(
    "content",
    [
        '#\tO\nParis\tB-loc\n\n"\tO\n',
        '\ufeff# O\r\nParis  B-loc \r\n \r\n\r\n" O',
        '-DOCSTART- -X- O\n\n# # O\nParis NNP B-loc\n\n# sent_id = 2\n" " O\n',
        'Token\tTag\n#\tO\nParis\tB-loc\n\n# id 7\tdomain=en\n#\n#\turl\tdate\n"\tO\n',
        '#\tO\t\nParis\tB-loc\t\n\t\t\n"\tO\t\n',
    ],
)
def test_read_conll_accepts_separator_comment_and_header_variants(tmp_path, content):
    assert read_labelled_tokens(tmp_path / "a.conll", content) == EXPECTED


def test_read_conll_selects_forms_and_tags_of_conll_u_words(tmp_path):
    rows = ["1-2\tdu\t_\t_", "1\tde\tde\tADP", "2\tle\tle\tDET"]
    content = "# text = du\n" + "".join(row + "\t_" * 6 + "\n" for row in rows)
    assert read_labelled_tokens(tmp_path / "a.txt", content) == [("[[de]] le", "ADP"), ("de [[le]]", "DET")]


def test_read_conll_leaves_an_unlabelled_token_in_the_context(tmp_path):
    assert read_labelled_tokens(tmp_path / "a.txt", "a\tO\nb\t\n") == [("[[a]] b", "O")]


@pytest.mark.parametrize(
    ("content", "message"), [("a O\nb\n", "line 2: Found 1 col"), ("a O\n" * 1001, "line 1001: .*blank line")]
)
def test_read_conll_reports_the_invalid_line(tmp_path, content, message):
    with pytest.raises(InputError, match=message):
        read_labelled_tokens(tmp_path / "a.conll", content)


def test_read_conll_assigns_splits_by_file_name(tmp_path):
    for name in ("eng.train", "eng.testa", "eng.testb", "README", "constrained.txt"):
        (tmp_path / name).write_text(f"{name} O\n")
    split_by_word = {item.usage.word: item.split for item in read_conll(tmp_path, Ledger())}
    assert split_by_word == {"eng.train": "train", "eng.testa": "validation", "eng.testb": "test"}


def test_read_conll_rejects_two_files_for_one_split(tmp_path):
    for name in ("train.txt", "train.txt.bak"):
        (tmp_path / name).write_text("a O\n")
    with pytest.raises(InputError, match="could be the train file"):
        list(read_conll(tmp_path, Ledger()))


def test_read_conll_matches_published_wnut_counts(public_data):
    ledger = Ledger()
    assert len({item.label for item in read_conll(public_data("wnut16"), ledger)}) == 21
    assert ledger.read == 46_469 + 16_261 + 61_908


def test_read_conll_skips_and_counts_a_leading_empty_node(tmp_path):
    rows = ["0.1\tis\tbe\tAUX", "1\tCold\tcold\tADJ", "2\ttoday\ttoday\tNOUN"]
    (tmp_path / "a.conllu").write_text("# sent_id = 1\n" + "".join(row + "\t_" * 6 + "\n" for row in rows))
    ledger = Ledger()
    items = [(item.usage.to_marked_text(), item.label) for item in read_conll(tmp_path / "a.conllu", ledger)]
    assert items == [("[[Cold]] today", "ADJ"), ("Cold [[today]]", "NOUN")]
    assert (ledger.read, ledger.dropped) == (4, {"comments and document markers": 1, "contractions and empty nodes": 1})
