import gzip

import pytest

from lexsem import InputError
from lexsem.corpora.ledger import Ledger
from lexsem.corpora.running_text import MAX_SENTENCE_LENGTH, read_europarl, read_gutenberg, read_running_text


def collect_sentences(texts):
    return [sentence for text in texts for sentence in text.sentences]


def test_read_running_text_normalizes_windows_file(tmp_path):
    (tmp_path / "a.txt").write_bytes("\ufeffUn  e\u0301te\u0301.\r\n\r\n\tDeux. \r\n".encode())
    ledger = Ledger()
    assert collect_sentences(read_running_text(tmp_path / "a.txt", ledger)) == ["Un été.", "Deux."]
    assert (ledger.read, ledger.dropped) == (3, {"blank line": 1})


def test_read_running_text_sorts_directory_and_skips_hidden_files(tmp_path):
    (tmp_path / "sub").mkdir()
    (tmp_path / "a.txt").write_text("one\ndropped\n")
    (tmp_path / "sub/b.txt.gz").write_bytes(gzip.compress(b"two\n"))
    (tmp_path / ".DS_Store").write_bytes(b"\xff\x00")
    ledger = Ledger()
    assert collect_sentences(read_running_text(tmp_path, ledger, most_rows=1)) == ["one", "two"]
    assert ledger.dropped == {"beyond data.most_rows": 1}
    assert ledger.notes == {"hidden files not read": 1}


def test_read_running_text_chunks_long_line_without_losing_words(tmp_path):
    words = [f"w{number}" for number in range(3000)]
    (tmp_path / "text8").write_text(" ".join(words))
    chunks = collect_sentences(read_running_text(tmp_path / "text8", Ledger()))
    assert " ".join(chunks).split() == words
    assert max(map(len, chunks)) <= MAX_SENTENCE_LENGTH


def test_read_gutenberg_unwraps_lines_and_splits_sentences(tmp_path):
    (tmp_path / "book.txt").write_bytes(b"CHAPTER I\r\n\r\nMr. Brown came\r\n_home_.  He slept.\r\n")
    (tmp_path / "bible-kjv.txt").write_text("Excluded.")
    assert collect_sentences(read_gutenberg(tmp_path, Ledger())) == ["CHAPTER I", "Mr. Brown came home.", "He slept."]


def test_read_europarl_lists_supported_languages(tmp_path):
    with pytest.raises(InputError, match=r"'xx' is not one of: da, de"):
        read_europarl(tmp_path, Ledger(), "xx")
