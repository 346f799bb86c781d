import gzip
import os
import pickle
import sys

import numpy as np
import pytest
from gensim.models import FastText, KeyedVectors, Word2Vec
from gensim.models.fasttext import save_facebook_model

from lexsem import InputError
from lexsem.encoders.word_vectors import WordVectors

WORDS, MATRIX = ["été", "Paris", "null", "7"], np.arange(8, dtype=np.float32).reshape(4, 2)
GLOVE = "été 0 1\nParis 2 3\nnull 4 5\n7 6 7\n"


@pytest.mark.parametrize(
    ("name", "write_file"),
    [
        ("w2v.txt", lambda vectors, path: vectors.save_word2vec_format(path)),
        ("w2v.bin", lambda vectors, path: vectors.save_word2vec_format(path, binary=True)),
        ("w2v.bin.gz", lambda vectors, path: vectors.save_word2vec_format(path, binary=True)),
        ("glove.txt", lambda vectors, path: vectors.save_word2vec_format(path, write_header=False)),
        ("single_file.kv", lambda vectors, path: vectors.save(path)),
        ("separate_arrays.kv", lambda vectors, path: vectors.save(path, sep_limit=0)),
    ],
)
def test_open_returns_the_same_vectors_for_every_format(tmp_path, name, write_file):
    vectors = KeyedVectors(2)
    vectors.add_vectors(WORDS, MATRIX)
    write_file(vectors, str(tmp_path / name))
    loaded = WordVectors.open(tmp_path / name)
    assert (loaded.words, loaded.matrix.tolist()) == (WORDS, MATRIX.tolist())
    assert isinstance(loaded.matrix.base, np.memmap)


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + GLOVE,
        GLOVE.replace("\n", "\r\n"),
        GLOVE + "\n\n",
        GLOVE.replace(" ", "\t"),
        "\ufeff4 2\n" + GLOVE,
        GLOVE + "null 9 9\n",
    ],
)
def test_open_accepts_text_file_variants(tmp_path, text):
    (tmp_path / "glove.txt.gz").write_bytes(gzip.compress(text.encode()))
    loaded = WordVectors.open(tmp_path / "glove.txt.gz")
    assert {word: loaded.get(word).tolist() for word in loaded.words} == dict(zip(WORDS, MATRIX.tolist(), strict=True))


def test_open_accepts_spaces_in_a_word(tmp_path):
    (tmp_path / "glove.txt").write_text(GLOVE + ". . . 8 9\n", encoding="utf-8")
    assert WordVectors.open(tmp_path / "glove.txt").get(". . .").tolist() == [8, 9]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (GLOVE + "short 1\n", "line 5"),
        (GLOVE + "bad 1 x\n", "line 5"),
        ("9 2\n" + GLOVE, "9 words"),
        ("", "empty"),
    ],
)
def test_open_rejects_a_malformed_text_file(tmp_path, text, message):
    (tmp_path / "glove.txt").write_text(text, encoding="utf-8")
    with pytest.raises(InputError, match=message):
        WordVectors.open(tmp_path / "glove.txt")


def test_get_prefers_the_exact_case(tmp_path):
    (tmp_path / "glove.txt").write_text(GLOVE + "paris 8 9\n", encoding="utf-8")
    vectors = WordVectors.open(tmp_path / "glove.txt")
    assert [vectors.get(word)[0] for word in ("Paris", "paris", "PARIS", "E\u0301te\u0301")] == [2, 8, 8, 0]
    assert vectors.get("absent") is None


def test_open_reads_full_gensim_models_and_fasttext_ngrams(tmp_path):
    options = {"sentences": [WORDS] * 3, "vector_size": 4, "min_count": 1, "workers": 1}
    fasttext, word2vec = FastText(**options, bucket=50), Word2Vec(**options, hs=1)
    save_facebook_model(fasttext, str(tmp_path / "fasttext.bin"))
    fasttext.save(str(tmp_path / "fasttext.model"))
    word2vec.save(str(tmp_path / "word2vec.model"))
    for name in ("fasttext.bin", "fasttext.model"):
        for word in ("été", "étés"):
            np.testing.assert_allclose(WordVectors.open(tmp_path / name).get(word), fasttext.wv[word], rtol=1e-5)
    np.testing.assert_array_equal(WordVectors.open(tmp_path / "word2vec.model").get("été"), word2vec.wv["été"])


def test_open_does_not_execute_code_in_a_pickle(tmp_path):
    class Payload:
        def __reduce__(self):
            return os.mkdir, (str(tmp_path / "executed"),)

    (tmp_path / "vectors.kv").write_bytes(pickle.dumps(Payload()))
    with pytest.raises(InputError, match="mkdir, so it is not loaded"):
        WordVectors.open(tmp_path / "vectors.kv")
    assert not (tmp_path / "executed").exists()


def test_open_without_gensim_reads_text_and_rejects_binary_files(tmp_path, monkeypatch):
    vectors = KeyedVectors(2)
    vectors.add_vectors(WORDS, MATRIX + 100)
    vectors.save_word2vec_format(tmp_path / "w2v.txt")
    vectors.save_word2vec_format(tmp_path / "w2v.bin", binary=True)
    for name in [name for name in sys.modules if name.partition(".")[0] == "gensim"]:
        monkeypatch.setitem(sys.modules, name, None)
    assert WordVectors.open(tmp_path / "w2v.txt").words == WORDS
    with pytest.raises(InputError, match=r"python -m lexsem\.install_gensim"):
        WordVectors.open(tmp_path / "w2v.bin")
