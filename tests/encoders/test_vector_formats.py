import struct

import numpy as np
import pytest

from lexsem import InputError, StaticEncoder, Usage
from lexsem.corpora.vector_files import read_vectors
from lexsem.corpora.vector_text import read_text_vectors

EXPECTED = {"oak": [0.5, -1.5], "elm": [2.5, 0.25]}


def read_content(directory, content):
    path = directory / "vectors"
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    vectors = read_vectors(path)
    return dict(zip(vectors.words, vectors.matrix.tolist(), strict=True)), dict(vectors.skipped)


@pytest.mark.parametrize(
    "text",
    [
        "\t0\t1\noak\t0.5\t-1.5\nelm\t2.5\t0.25\n",
        " 0 1\noak 0.5 -1.5\nelm 2.5 0.25\n",
        "word\t0\t1\noak\t0.5\t-1.5\nelm\t2.5\t0.25\n",
        "lemma\tx\ty\noak\t0.5\t-1.5\nelm\t2.5\t0.25\n",
        '"V1" "V2"\n"oak" 0.5 -1.5\n"elm" 2.5 0.25\n',
        "oak\t0.5 -1.5\nelm\t2.5 0.25\n",
        "oak   5e-1  -1.5 \relm   2.5   .25 \r",
    ],
)
def test_read_vectors_accepts_data_frame_exports(tmp_path, text):
    assert read_content(tmp_path, text) == (EXPECTED, {})


@pytest.mark.parametrize("header", ["", "3 2\n"])
@pytest.mark.parametrize("word", ["\x02", "\x1c", "\x85", "\xa0", "\u2028", "red oak", "route 66", "7", "nan", '"'])
def test_read_vectors_accepts_an_unusual_first_word(tmp_path, header, word):
    text = f"{header}{word} 4.0 8.0\noak 0.5 -1.5\nelm 2.5 0.25\n"
    assert read_content(tmp_path, text) == (EXPECTED | {word: [4, 8]}, {})


@pytest.mark.parametrize(
    ("content", "line_number"),
    [
        (b"oak 0.5 -1.5\nelm 2.5 0.25 9.5\n", 2),
        (b"1 1\noak 0.5 -1.5\n", 2),
        (b"oak 1 2\nelm 3 4 5\n", 2),
        (b"oak 0.5\nelm 2.5 0.25\nash 1.5 2.5\n", 1),
        (b"0.5\t-1.5\n2.5\t0.25\n", 1),
        (b"oak,0.5,-1.5\n", 1),
        (b"2 2\noak 0.5 -1.5\n\xe9pic\xe9a 2.5 0.25\n", 3),
        ("oak 0.5 -1.5\n".encode("utf-16"), 1),
    ],
)
def test_read_vectors_reports_the_invalid_line(tmp_path, content, line_number):
    with pytest.raises(InputError, match=f"line {line_number}:"):
        read_content(tmp_path, content)


@pytest.mark.parametrize("binary", [False, True])
def test_read_vectors_skips_and_counts_invalid_utf8_words(tmp_path, binary):
    rows = [("дуб".encode()[:-1], [4.0, 8.0]), *((word.encode(), vector) for word, vector in EXPECTED.items())]
    lines = [word + b" " + (struct.pack("2f", *row) if binary else b"%f %f" % tuple(row)) for word, row in rows]
    content = b"\n".join([b"3 2", *lines, b""])
    assert read_content(tmp_path, content) == (EXPECTED, {"words that are not valid UTF-8": 1})


def test_static_encoder_reports_skipped_rows_on_every_load(tmp_path, capsys):
    (tmp_path / "vectors.txt").write_text("oak 0.5 -1.5\n 4.0 8.0\noak 2.5 0.25\n")
    for _ in range(2):
        encoder = StaticEncoder(tmp_path / "vectors.txt")
        assert encoder.skipped_rows == {"rows without a word": 1, "repeats of an earlier word": 1}
        assert capsys.readouterr().err.count("Skipped: 1.") == 2


def test_static_encoder_finds_a_phrase_with_either_separator(tmp_path):
    (tmp_path / "vectors.txt").write_text("red oak 0.5 -1.5\nred_elm 2.5 0.25\nred 9.0 9.0\noak 9.0 9.0\n")
    encoder = StaticEncoder(tmp_path / "vectors.txt")
    assert encoder.embed(map(Usage.whole, ["Red  oak", "red elm"]))[:, 0].tolist() == list(EXPECTED.values())
    assert encoder.has_vector("red oak") and not encoder.has_vector("oak red")


@pytest.mark.parametrize("dimension", [3, 128])  # The first byte for 128 is also a pickle's.
def test_read_vectors_accepts_fasttext_without_magic_number(tmp_path, dimension):
    matrix = np.arange(dimension, dtype=np.float32)[None]
    arguments = struct.pack("<12id", dimension, 5, 5, 1, 5, 1, 2, 2, 0, 0, 0, 100, 1e-4)
    vocabulary = struct.pack("<3iq", 1, 1, 0, 7) + b"oak\0" + struct.pack("<qb", 7, 0)
    content = arguments + vocabulary + 2 * (struct.pack("<2q", *matrix.shape) + matrix.tobytes())
    assert read_content(tmp_path, content) == ({"oak": matrix[0].tolist()}, {})


@pytest.mark.parametrize("header", ["headword\t0\t1\t2", "word\t1\t2\t3", "0\t1\t2\t3"])
def test_read_text_vectors_treats_column_numbers_as_a_header(tmp_path, header):
    (tmp_path / "vectors.tsv").write_text(f"{header}\noak\t0.5\t0.25\t1.0\nelm\t1.5\t0.5\t2.0\n")
    assert read_text_vectors(tmp_path / "vectors.tsv").words == ["oak", "elm"]


@pytest.mark.parametrize("line", ["0 {} .5 .1 .2", "{} NOUN .5 .1 .2", "{} 0.5\t0.1\t0.2"])
def test_read_text_vectors_rejects_an_extra_column(tmp_path, line):
    (tmp_path / "vectors.txt").write_text("\n".join(map(line.format, ("oak", "elm"))))
    with pytest.raises(InputError, match="line 2: Every word has a space"):
        read_text_vectors(tmp_path / "vectors.txt")
