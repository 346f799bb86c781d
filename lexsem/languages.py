"""Language codes: one canonical code for each language, and each library's spelling of it."""

from collections.abc import Collection
from functools import cache

from lexsem.errors import InputError

# MCL-WiC's cross-lingual sets. As BCP 47 tags, they would be English as spoken in a region.
_LANGUAGE_PAIRS = ("en-ar", "en-fr", "en-ru", "en-zh")
# langcodes replaces these ISO 639 codes, which Wiktionary and the lemmatizer use, with `sr` and `fil`.
_CANONICAL_CODES = {"sh": "sh", "hbs": "sh", "serbo-croatian": "sh", "fil": "tl"}
# The codes under which a library may list a language, in order of preference.
_ALTERNATIVE_CODES = {
    "no": ("nb",),
    "nb": ("no",),
    "tl": ("fil",),
    **dict.fromkeys(("bs", "hr", "sh", "sr"), ("hbs", "sh")),
}


def normalize_language(code: str | bool | None) -> str | None:
    """Converts a language tag or name to the language's shortest ISO 639 code.

    >>> [normalize_language(code) for code in ("english", "EN", "en-GB", "eng", "fr_FR", "zh-Hant")]
    ['en', 'en', 'en', 'en', 'fr', 'zh']

    Args:
        code: A BCP 47 tag, an ISO 639 code or a language's name, in any case. False stands for Norwegian, because
            YAML parses an unquoted `no` as a boolean.

    Returns:
        The code without script or region, or None if `code` is None, empty or `und`. MCL-WiC's language pairs, such
        as `en-fr`, and Wiktionary's extended codes, such as `roa-opt`, are returned unchanged.

    Raises:
        InputError: `code` identifies no language.
    """
    if code is None:
        return None
    return _parse_language("no" if code is False else str(code).strip())


def find_supported_code(language: str | None, supported_codes: Collection[str]) -> str | None:
    """Finds a library's code for a language, such as `nb` for `no` or `hbs` for `hr`.

    Args:
        language: A code that `normalize_language` returned.
        supported_codes: The codes that the library accepts.

    Returns:
        One of `supported_codes`, or None if the library does not support the language.
    """
    candidates = (language, *_ALTERNATIVE_CODES.get(language, ())) if language else ()
    return next((code for code in candidates if code in supported_codes), None)


@cache
def _parse_language(text: str) -> str | None:
    import langcodes

    tag = text.lower().replace("_", "-")
    if tag in ("", "und"):
        return None
    if tag in _LANGUAGE_PAIRS:
        return tag
    if tag in _CANONICAL_CODES:
        return _CANONICAL_CODES[tag]
    try:
        language = langcodes.get(tag) if langcodes.tag_is_valid(tag) else langcodes.find(text)
    except LookupError as error:
        raise InputError(
            f"The language {text!r} is unknown. Use an ISO 639 code or a language's name, such as fr or French."
        ) from error
    if language.extlangs:
        return tag
    # Mandarin (`cmn`) becomes `zh`, and Standard Arabic (`arb`) becomes `ar`.
    code = language.prefer_macrolanguage().language
    return _CANONICAL_CODES.get(code, code) if code else None
