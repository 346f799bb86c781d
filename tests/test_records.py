import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexsem import InputError, Usage

plain_texts = st.text("abé\u0301 字🙂", max_size=8)


@pytest.mark.parametrize(
    ("start", "end", "cause"),
    [(4, 4, "empty"), (3, 4, "empty"), (4, 99, "out of range"), (-1, 2, "out of range")],
)
def test_usage_rejects_invalid_span(start, end, cause):
    with pytest.raises(InputError, match=f"{start}:{end} of 'the bank' is {cause}"):
        Usage("the bank", start, end)


def test_usage_error_quotes_text_without_spaces():
    with pytest.raises(InputError, match="字字字"):
        Usage("字" * 200, 5, 5)


def test_from_tokens_selects_repeated_word_by_index():
    assert Usage.from_tokens(["bank", "on", "bank"], 2) == Usage("bank on bank", 8, 12)


@pytest.mark.parametrize("text", ["a [[b]] c", "a **b** c", "a <strong>b</strong> c", "a <HEAD>b</HEAD> c"])
def test_from_marks_returns_span(text):
    assert Usage.from_marks(text) == Usage("a b c", 2, 3)


def test_from_marks_ignores_bold_around_target():
    assert Usage.from_marks("**a [[b]] c**").word == "b"


@given(plain_texts, plain_texts, plain_texts)
def test_usage_conversions_preserve_target(before, word, after):
    word, after = "e" + word, " " + after
    usage = Usage(before + word + after, len(before), len(before + word))
    assert Usage.from_marks(usage.to_marked_text()) == usage
    assert usage.to_nfc().word == unicodedata.normalize("NFC", word)
    assert usage.replaced("x").to_marked_text() == f"{before}[[x]]{after}"
