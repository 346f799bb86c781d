import gzip
from collections import Counter

import pytest

from lexsem.corpora.dictionaries.kabiri import read_kabiri
from lexsem.corpora.dictionaries.split_directory import read_split_directory
from lexsem.corpora.ledger import Ledger
from lexsem.errors import InputError
from lexsem.records import Entry, Usage


def read_files(directory, contents, ledger=None, **options):
    for name, text in contents.items():
        (directory / name).write_bytes(gzip.compress(text.encode()) if name.endswith(".gz") else text.encode())
    return list(read_split_directory(directory, ledger or Ledger(), **options))


@pytest.mark.parametrize("compression", ["", ".gz"])
def test_read_split_directory_reads_ishiwatari_layout(tmp_path, compression):
    senses = [
        "ice_cream%wiki.0\tpos\twikidata\tfrozen dessert\t[]\t[]",
        "run%wordnet.run.v.01\tv\twordnet\tto move fast\t[]\t[]",
        "100%%oxford.0\tpos\toxford\tcompletely\t[]\t[]",
        "void%oxford.0\tpos\toxford\t\t[]\t[]",
    ]
    examples = [
        "ice_cream%wiki.0\tthe <TRG> is <TRG> .",
        'run%wordnet.run.v.01\t" they ran',
        "100%%oxford.0\t",
        "void%oxford.0\ta <TRG>",
    ]
    files = {f"valid.txt{compression}": "\n".join(senses), f"valid.eg{compression}": "\r\n".join(examples) + "\r\n\r\n"}
    ledger, usage = Ledger(), Usage("the ice cream is ice cream .", 4, 13, "ice cream")
    assert read_files(tmp_path, files | {"train.txt.vocab": "", "filtered.vec": ""}, ledger) == [
        Entry("ice cream", "frozen dessert", (usage,), None, "validation", "validation-1"),
        Entry("run", "to move fast", ('" they ran',), "verb", "validation", "validation-2"),
        Entry("100%", "completely", (), None, "validation", "validation-3"),
    ]
    assert (ledger.read, ledger.dropped, ledger.notes) == (4, {"empty gloss": 1}, {})


def test_read_split_directory_keeps_source_and_target_lines_aligned(tmp_path):
    files = {"my.test.src": "\ufeffcat [SEP] a cat\n\ndog [SEP] a dog\nox [SEP]\n", "my.test.tgt": "pet\n\n\nbull"}
    assert read_files(tmp_path, files, ledger := Ledger()) == [
        Entry("cat", "pet", ("a cat",), split="test", id="test-1"),
        Entry("ox", "bull", split="test", id="test-4"),
    ]
    assert (ledger.read, ledger.dropped) == (4, {"blank line": 1, "empty gloss": 1})


def test_read_split_directory_reads_tables_and_shards(tmp_path):
    files = {
        "train-00000-of-00002.jsonl": '{"Lemma": "a", "gloss": "1"}',
        "train-00001-of-00002.jsonl": '{"Lemma": "b", "gloss": "2"}',
        "Dev.csv": "Lemma;gloss\nc;3",
        "test.tsv": "Lemma\tgloss\tsplit\nd\t4\ttest",
        "~$test.xlsx": "",
        "all.csv": "",
    }
    entries = read_files(tmp_path, files, ledger := Ledger(), columns={"word": "Lemma"})
    assert [entry.split for entry in entries] == ["train", "train", "validation", "test"]
    assert [entry.word for entry in entries] == list("abcd")
    assert ledger.format_notes() == ["1 not read, as no split is in the file name: all.csv."]


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"words.csv": "word,gloss\na,b"}, "no file with train, dev, valid or test"),
        ({"test.src": "a [SEP] a"}, "needs one table.*Found: test.src"),
        ({"test.csv": "", "test_old.csv": ""}, "Found: test.csv, test_old.csv"),
        ({"test.src": "a [SEP] a\nb [SEP] b", "test.tgt": "c"}, "has 2 lines, but .*test.tgt has 1"),
        ({"test.src": "a b", "test.tgt": "c"}, r"test.src, line 1: Expected 'word \[SEP\] example'"),
        ({"test.txt": "a%x.0\tn\tx\tb", "test.eg": "c%x.0\t<TRG>"}, "test.eg, line 1: The key is 'c%x.0'"),
        ({"test.txt": "a%x.0\tb", "test.eg": "a%x.0\t<TRG>"}, "test.txt, line 1: Expected 4 fields"),
        ({"test.txt": "a%x.0\tn\tx\t[]\t[]", "test.eg": "a%x.0\t<TRG>"}, "Expected 6 fields .* found 5"),
        ({"test.csv": "word,gloss,split\na,b,train"}, "has the test split, but its row 'a' has train"),
    ],
)
def test_read_split_directory_rejects_invalid_layout(tmp_path, files, message):
    with pytest.raises(InputError, match=message):
        read_files(tmp_path, files)


def test_read_kabiri_parses_multiword_headword_and_pos(tmp_path):
    (tmp_path / "test.txt").write_text("bête_noire\tNOUN\tOmegaWiki\tobjet d'aversion .\n", encoding="utf-8")
    expected = Entry("bête noire", "objet d'aversion .", pos="noun", split="test", id="test-1")
    assert list(read_kabiri(tmp_path, Ledger())) == [expected]


def test_read_kabiri_returns_published_split_sizes(public_data):
    split_sizes = Counter(entry.split for entry in read_kabiri(public_data("kabiri-fr"), Ledger()))
    assert split_sizes == {"train": 16_089, "validation": 2_016, "test": 2_035}
