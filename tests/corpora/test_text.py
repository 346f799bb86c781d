from lexsem.corpora.ledger import Ledger
from lexsem.corpora.text import find_content_words, find_frequent_words, read_text


def test_find_frequent_words_covers_at_most_half_of_tokens():
    assert find_frequent_words(["The the the of of", "cat dog owl bee ant"]) == {"the", "of"}
    assert find_frequent_words(["The the the of of", "cat dog owl bee ant"], max_words=1) == {"the"}


def test_find_content_words_skips_numbers_and_joined_words():
    usages = find_content_words("The 2nd well-known 'cat' isn't there, \u200c l'homme", {"the"})
    assert [usage.word for usage in usages] == ["cat", "there", "homme"]


def test_read_text_counts_a_line_without_a_content_word(tmp_path):
    ledger = Ledger()
    (tmp_path / "mine.txt").write_text("cat\n!\n")
    assert [item.usage.word for item in read_text(tmp_path / "mine.txt", ledger)] == ["cat"]
    assert (ledger.read, ledger.dropped) == (2, {"without a content word": 1})


def test_read_text_counts_lines_beyond_limits(tmp_path):
    ledger = Ledger()
    (tmp_path / "mine.txt").write_text(f"the cat\n{'long ' * 500}\n\nthe dog\nthe owl\n")
    assert [item.usage.to_marked_text() for item in read_text(tmp_path / "mine.txt", ledger, 2)] == [
        "the [[cat]]",
        "the [[dog]]",
    ]
    assert (ledger.read, ledger.dropped.total()) == (5, 3)
