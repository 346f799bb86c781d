import bz2
import gzip
import lzma

import pytest

from lexsem.corpora.lines import find_split_files, parse_index, parse_score, read_lines, read_tsv
from lexsem.errors import InputError


@pytest.mark.parametrize(
    ("suffix", "compress"),
    [(".txt", bytes), (".gz", gzip.compress), (".bz2", bz2.compress), (".xz", lzma.compress)],
)
def test_read_lines_numbers_lines_and_strips_bom_and_line_endings(tmp_path, suffix, compress):
    file = tmp_path / f"words{suffix}"
    file.write_bytes(compress("\ufeffthé\r\n \r\nx\u2028y\t\nlast".encode()))
    lines = [(line.number, line.text) for line in read_lines(file)]
    assert lines == [(1, "thé"), (3, "x\u2028y\t"), (4, "last")]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.txt", "thé".encode("latin-1"), "a.txt, line 1: this is not UTF-8"),
        ("a.gz", b"plain", "a.gz cannot be read"),
        ("a.gz", gzip.compress(b"truncated")[:-9], "a.gz cannot be read"),
        ("a.xz", b"plain text, not compressed", "a.xz cannot be read"),
    ],
    ids=["encoding", "not gzip", "truncated", "not xz"],
)
def test_read_lines_names_unreadable_file(tmp_path, name, content, message):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(InputError, match=message):
        list(read_lines(tmp_path / name))


def test_missing_file_error_names_path(tmp_path):
    with pytest.raises(InputError, match="nothing is missing"):
        list(read_lines(tmp_path / "nothing"))
    with pytest.raises(InputError, match="is a directory"):
        list(read_lines(tmp_path))
    with pytest.raises(InputError, match="none of the files one, two"):
        find_split_files(tmp_path, {"train": "one", "test": "two"})


def test_read_tsv_maps_columns_without_quoting(tmp_path):
    file = tmp_path / "table"
    file.write_text('b\ta\n"1\t2\n')
    assert [row for _, row in read_tsv(file, ["a"])] == [{"a": "2", "b": '"1'}]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "is empty"),
        ("b\n1\n", "line 1: The header lacks the columns a"),
        ("a\tb\n\n1\t2\t3\n", "line 3: Expected 2 fields separated by tabs, found 3"),
    ],
)
def test_read_tsv_reports_malformed_line(tmp_path, content, message):
    (tmp_path / "table").write_text(content)
    with pytest.raises(InputError, match=message):
        list(read_tsv(tmp_path / "table", ["a"]))


@pytest.mark.parametrize(("parse", "text"), [(parse_score, "3,5"), (parse_score, "nan"), (parse_index, "-1")])
def test_number_parsers_quote_invalid_text(parse, text):
    with pytest.raises(InputError, match=f"'{text}' is not a"):
        parse(text)


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "UTF-16-LE", "utf-16-be", "utf-8-sig"])
def test_read_lines_decodes_with_the_given_encoding(tmp_path, encoding):
    (tmp_path / "a.txt").write_text("cœur\r\nthé €\r\n", encoding=encoding, newline="")
    assert [line.text for line in read_lines(tmp_path / "a.txt", encoding)] == ["cœur", "thé €"]


@pytest.mark.parametrize(
    ("content", "encoding", "message"),
    [
        (b"tea\n" * 9000 + b"th\xe9\n", "utf-8", r"line 9001: this is not UTF-8 .* data\.encoding=NAME"),
        ("tea\n".encode("utf-16-le"), "utf-8", "line 1: this is not UTF-8"),
        ("tea\n".encode("utf-16-le"), "utf-16", "line 1: this is not UTF-16 .* utf-16-le"),
        ("tea\nx".encode("utf-16")[:-1], "utf-16", "line 2: this is not UTF-16"),
        (b"tea", "utf-9", r"data\.encoding=utf-9 is not a known text encoding"),
        (b"tea", "base64", "not a known text encoding"),
    ],
    ids=["cp1252", "utf-16 as utf-8", "no byte order mark", "truncated", "unknown", "binary codec"],
)
def test_read_lines_reports_the_line_and_the_encoding_setting(tmp_path, content, encoding, message):
    (tmp_path / "a.txt").write_bytes(content)
    with pytest.raises(InputError, match=message):
        list(read_lines(tmp_path / "a.txt", encoding))
