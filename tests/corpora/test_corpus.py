import hashlib
from dataclasses import replace
from functools import partial
from pathlib import Path

import pytest
from hydra.utils import instantiate
from omegaconf import OmegaConf

from lexsem import InputError
from lexsem.corpora.corpus import Corpus
from lexsem.corpora.dictionaries.noraset import read_noraset
from lexsem.corpora.dictionaries.table import read_dictionary
from lexsem.corpora.usages import read_pairs


def test_corpus_records_checksums_and_row_counts(tmp_path):
    path = tmp_path / "input.csv"
    path.write_bytes(b"word,gloss\ncat,a pet\ndog,\n")
    corpus = Corpus(read_dictionary, path=path)
    assert [entry.word for entry in corpus.read()] == ["cat"]
    assert corpus.ledger.checksums == {"input.csv": hashlib.sha256(path.read_bytes()).hexdigest()}
    assert corpus.ledger.format_summary().startswith("Read 2 rows and dropped 1")


def test_corpus_does_not_fall_back_to_the_catalog_for_a_missing_path(tmp_path):
    with pytest.raises(InputError, match="nothing does not exist"):
        Corpus(read_noraset, dataset="noraset", path=tmp_path / "nothing").read()


def test_corpus_invalidates_cached_records_when_files_change(tmp_path, monkeypatch):
    monkeypatch.setenv("LEXSEM_DATA", str(tmp_path))
    (tmp_path / "noraset").mkdir()
    corpus = Corpus(partial(read_noraset), dataset="noraset")
    for gloss in ("a pet", "a pet", "a feline"):
        content = f"cat\tn\twordnet\t{gloss}\n".encode()
        (tmp_path / "noraset/test.txt").write_bytes(content)
        files = {"test.txt": hashlib.sha256(content).hexdigest()}
        corpus.dataset = replace(corpus.dataset, files=files, cache_records=True)
        assert [entry.gloss for entry in corpus.read()] == [gloss]
        assert (corpus.ledger.read, corpus.ledger.checksums) == (1, files)


def test_corpus_appends_only_training_pairs_of_others(tmp_path):
    def make_corpus(name, *splits, **options):
        rows = [f"[[{name}]],[[{split or 'none'}]],1,{split}" for split in splits]
        (tmp_path / f"{name}.csv").write_text("\n".join(["text1,text2,label,split", *rows]))
        return Corpus(read_pairs, path=tmp_path / f"{name}.csv", **options)

    corpus = make_corpus("main", "test", others={"more": make_corpus("more", "train", "", "dev", "test")})
    actual = [(pair.first.word, pair.second.word, pair.split) for pair in corpus.read()]
    assert actual == [("main", "test", "test"), ("more", "train", "train"), ("more", "none", "train")]
    assert (corpus.ledger.read, corpus.ledger.dropped.total()) == (5, 2)
    assert set(corpus.ledger.checksums) == {"main.csv", "more.csv"}


def test_corpus_passes_the_normalized_language_only_to_readers_that_accept_it(tmp_path):
    def read_language(path, ledger, language=None):
        return [language]

    assert Corpus(read_language, path=tmp_path, language="en-GB").read() == ["en"]
    assert Corpus(partial(read_language, language="French"), path=tmp_path).read() == ["fr"]
    assert Corpus(lambda path, ledger: [1], path=tmp_path, language="en").read() == [1]


def test_corpus_rejects_an_option_that_the_reader_lacks(tmp_path):
    with pytest.raises(InputError, match=r"data\.encoding is not a setting"):
        Corpus(lambda path, ledger: [1], path=tmp_path, encoding="cp1252")


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
@pytest.mark.parametrize(
    ("config_name", "content"),
    [
        ("dictionary", "word,gloss\ncafé,a drink"),
        ("usages", "text\nun [[café]]"),
        ("pairs", "text1,text2,label\nun [[café]],le [[café]],1"),
        ("scales", "scale\nthé < café"),
        ("cloze", "text,answers\nun [MASK],café"),
        ("transformations", "text1,text2\nun café,le café"),
        ("answers", "target,distractor,contexts,rating\ncafé,thé,un ___,1"),
        ("text", "un café"),
        ("conll", "café O"),
        ("analogy-fr", "thé thés café cafés"),
        ("opusparcus", "a\tun café\tle café\t4"),
        ("wiktextract", '{"word": "café", "lang_code": "fr", "senses": [{"glosses": ["boisson"]}]}'),
    ],
)
def test_data_configs_pass_the_encoding_to_their_reader(tmp_path, config_name, content, encoding):
    (tmp_path / "input.txt").write_text(content, encoding=encoding)
    config = OmegaConf.load(Path(__file__).parents[2] / f"conf/data/{config_name}.yaml")
    OmegaConf.set_struct(config, True)
    config.merge_with({"path": str(tmp_path / "input.txt"), "encoding": encoding, "language": "fr"})
    root = OmegaConf.create({"data": config})
    assert "café" in repr(instantiate(root.data, _execution_whitelist_=["lexsem.*"]).read())


def test_corpus_records_the_checksum_of_every_file_below_a_directory(tmp_path):
    (tmp_path / "nested").mkdir()
    contents = {".hidden": b"one", "nested/data.txt": b"two"}
    for name, content in contents.items():
        (tmp_path / name).write_bytes(content)
    corpus = Corpus(lambda path, ledger: [1], path=tmp_path)
    corpus.read()
    assert corpus.ledger.checksums == {name: hashlib.sha256(content).hexdigest() for name, content in contents.items()}
