import unicodedata
from dataclasses import replace

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from lexsem import Usage
from lexsem.processors.definitions import DefinitionProcessor
from lexsem.processors.vocabularies import END, SPECIAL_TOKENS, train_subword_tokenizer

TOKENIZER = train_subword_tokenizer(["les chats d'abaisser dorment chat abaisser"] * 2, 400)
PROCESSOR = DefinitionProcessor(TOKENIZER, source_tokenizer=TOKENIZER)
USAGE = Usage("les chats dorment", 4, 9, "chat")


def format_source(usage, **settings):
    """Returns the source's tokens, with the marked ones in upper case."""
    [source] = replace(PROCESSOR, **settings).encode_sources([usage])
    tokens = (TOKENIZER.id_to_token(token_id).removeprefix("Ġ") for token_id in source.ids)
    return " ".join(token.upper() if mark else token for token, mark in zip(tokens, source.marks, strict=True))


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ({}, "[DDUM] CHAT [CTXT] les CHATS dorment"),
        ({"prefix": False}, "les CHATS dorment"),
        ({"includes_example": False}, "[DDUM] CHAT [CTXT]"),
        ({"includes_example": False, "prefix": False}, "CHAT"),
    ],
)
def test_encode_sources_marks_definiendum(settings, expected):
    assert format_source(USAGE, **settings) == expected


def test_encode_sources_truncates_around_definiendum():
    usage = Usage.from_marks("les " * 500 + "[[chats]]" + " dorment" * 500)
    assert format_source(usage, prefix=False, max_example_tokens=3) == "les CHATS dorment"


def test_encode_sources_keeps_subwords_after_elision():
    assert format_source(Usage("d'abaisser", 2, 10), prefix=False).split()[1:] == ["ABAISSER"]


@given(st.text(st.characters(exclude_categories=["Cs"], exclude_characters="\u2060"), min_size=1).map(str.strip))
@example("l'été d’[PAD] dogs' tails [END]")
def test_encode_glosses_is_lossless_and_escapes_special_tokens(gloss):
    processor = DefinitionProcessor.from_config(PROCESSOR.get_config())
    [labels] = processor.encode_glosses([gloss])
    assert [token_id for token_id in labels if token_id < len(SPECIAL_TOKENS)] == [END]
    assert processor.decode_glosses([labels]) == [unicodedata.normalize("NFC", gloss)]
