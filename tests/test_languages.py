import pytest

from lexsem.errors import InputError
from lexsem.languages import find_supported_code, normalize_language

SPELLINGS = {
    "en": ["en", "EN", " en ", "english", "English", "en-GB", "en_us", "eng"],
    "fr": ["fr_FR", "fra", "fre", "French", "français"],
    "pt": ["pt-br"],
    "zh": ["zh-Hant", "zh_CN", "cmn", "Chinese"],
    "no": ["no", False, "Norwegian"],
    "nb": ["nb", "nob"],
    "hr": ["hr", "Croatian"],
    "sh": ["sh", "hbs", "Serbo-Croatian"],
    "tl": ["tl", "fil", "Tagalog"],
    "grc": ["grc", "Ancient Greek"],
    "en-fr": ["en-fr", "EN_FR"],
    "roa-opt": ["roa-opt"],
    None: [None, "", "und"],
}


@pytest.mark.parametrize("expected", SPELLINGS)
def test_normalize_language_returns_one_code_for_all_spellings(expected):
    assert {normalize_language(code) for code in [expected, *SPELLINGS[expected]]} == {expected}


@pytest.mark.parametrize("code", ["xx", "englsh", "en-xx-", "auto", True, 3])
def test_normalize_language_rejects_unknown_language(code):
    with pytest.raises(InputError, match=f"The language '{code}' is unknown"):
        normalize_language(code)


@pytest.mark.parametrize(
    ("language", "expected"), [("en", "en"), ("no", "nb"), ("hr", "hbs"), ("tl", "fil"), ("ja", None), (None, None)]
)
def test_find_supported_code_returns_library_spelling(language, expected):
    assert find_supported_code(language, {"en", "nb", "hbs", "fil"}) == expected
