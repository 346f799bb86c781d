"""Word normalization, and the search for a headword that may be inflected, capitalized or multiword."""

import unicodedata
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise

import regex
import simplemma
from rapidfuzz.distance import Prefix
from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

from lexsem.languages import find_supported_code
from lexsem.records import Usage
from lexsem.usage import Span

UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"
# In scripts written without spaces each character counts as a word, so a headword is a sequence of them.
WORD = regex.compile(rf"[{UNSPACED}]|[^\W_{UNSPACED}]+")

_TOKEN = regex.compile(rf"{WORD.pattern}|\S")
# The end of a name such as "C++" or "F#", which is not an occurrence of "C" or "F".
_SYMBOL_SUFFIX = regex.compile(r"\+\+|[+#](?!\w)")
_SPACED_WORD_CHARACTER = regex.compile(rf"[^\W_{UNSPACED}]")
# Punctuation at the edge of a dictionary's headword that its examples may omit, as in "Dr." and "anti-".
_OPTIONAL_PREFIX = regex.compile(r"[\p{Pd}\p{Quotation_Mark}\s(¡¿…*]*")
_OPTIONAL_SUFFIX = regex.compile(r"[\p{Pd}\p{Quotation_Mark}\p{Terminal_Punctuation}\s)…]*")
_MIN_STEM_LENGTH = 4
_MAX_SUFFIX_LENGTH = 3
# The part-of-speech tags of WordNet, the Penn Treebank and Universal Dependencies.
_TAG_PATTERNS = {
    "noun": r"n|nn.*|nom",
    "verb": r"v|vb.*|verbe",
    "adjective": r"[ajs]|jj.*|adj.*",
    "adverb": r"r|rb.*|adv.*",
}


@lru_cache(maxsize=1 << 18)
def normalize_word(word: str) -> str:
    """Returns the key under which spellings are compared: NFKC, casefolded, with "œ" and "’" replaced."""
    return unicodedata.normalize("NFKC", word).casefold().replace("œ", "oe").replace("’", "'")


def split_words(text: str) -> list[str]:
    """Returns the normalized words of `text`, without punctuation."""
    return [normalize_word(word) for word in WORD.findall(text)]


def split_tokens(text: str) -> list[str]:
    """Returns the normalized words and punctuation marks of `text`."""
    return [normalize_word(token) for token in _TOKEN.findall(text)]


@lru_cache
def get_lemmatizer_code(language: str | None) -> str | None:
    """Returns simplemma's code for `language`, or None if it has no dictionary for it."""
    return find_supported_code(language, SUPPORTED_LANGUAGES)


@lru_cache(maxsize=1 << 18)
def lemmatize_word(word: str, language: str | None) -> str:
    """Returns the normalized lemma of the normalized `word`, or `word` itself if `language` has no lemmatizer."""
    return normalize_word(simplemma.lemmatize(word, code)) if (code := get_lemmatizer_code(language)) else word


def get_lemma(usage: Usage, language: str | None) -> str:
    """Returns the normalized lemma of the target: `usage.lemma` if it is set, else the result of `lemmatize_word`."""
    return normalize_word(usage.lemma) if usage.lemma else lemmatize_word(normalize_word(usage.word), language)


@lru_cache
def get_word_class(tag: str | None) -> str | None:
    """Returns `noun`, `verb`, `adjective` or `adverb` for a standard tag of that class, else `tag` in lower case."""
    if not tag:
        return None
    return next((name for name, pattern in _TAG_PATTERNS.items() if regex.fullmatch(pattern, tag.lower())), tag.lower())


def is_form_of(word: str, headword: str, language: str | None) -> bool:
    """Returns whether the normalized `word` equals `headword` or has it as its lemma."""
    return word == headword or lemmatize_word(word, language) == headword


def ends_with_headword(words: Sequence[str], headword_parts: Sequence[str], language: str | None) -> bool:
    """Returns whether the last of the normalized `words` are forms of `headword_parts`, one for each part."""
    return 0 < len(headword_parts) <= len(words) and all(
        is_form_of(word, part, language) for word, part in zip(reversed(words), reversed(headword_parts), strict=False)
    )


def find_headword(headword: str, text: str, language: str | None = None) -> Usage | None:
    """Returns the first match of `find_forms` as a usage with `headword` as its lemma, or None if there is none.

    >>> find_headword("pomme de terre", "Des Pommes de terre frites", "fr").word
    'Pommes de terre'
    """
    span = next(find_forms(headword, text, language), None)
    return Usage(text, *span, headword) if span else None


def find_forms(headword: str, text: str, language: str | None = None) -> Iterator[Span]:
    """Yields the spans of `headword` in `text`: exact forms, then inflected forms, then words that share its stem.

    A span can be yielded more than once. `language` selects the lemmatizer.
    """
    headword_parts = split_words(headword)
    if not headword_parts:
        yield from find_symbols(headword, text)
        return
    matches = list(WORD.finditer(text))
    forms = [normalize_word(match[0]) for match in matches]
    # For each pass: the word predicate, and whether the punctuation at the edges of the headword is required.
    passes: list[tuple[Callable[[str, str], bool], bool]] = [
        (str.__eq__, True),
        (str.__eq__, False),
        (lambda word, part: is_form_of(word, part, language), False),
        (lambda word, part: is_form_of(word, part, language) or shares_stem(word, part), False),
    ]
    for is_form, strict in passes:
        for index in range(len(forms) - len(headword_parts) + 1):
            if (
                is_form(forms[index], headword_parts[0])
                and all(map(is_form, forms[index + 1 : index + len(headword_parts)], headword_parts[1:], strict=True))
                and (
                    span := match_punctuation(
                        headword, text, matches[index : index + len(headword_parts)], strict=strict
                    )
                )
            ):
                yield span


def find_symbols(symbols: str, text: str) -> Iterator[Span]:
    """Yields the spans in `text` of a headword without letters or digits, such as "&"."""
    if symbols.strip():
        pattern = rf"(?<![^\W{UNSPACED}]){regex.escape(symbols)}(?![^\W{UNSPACED}])"
        yield from (match.span() for match in regex.finditer(pattern, text))


def match_punctuation(headword: str, text: str, matches: Sequence[regex.Match[str]], *, strict: bool) -> Span | None:
    """Checks that the punctuation around and between some words of a text is that of a headword.

    Args:
        headword: A word or phrase, such as "C++" or "ice cream".
        text: The text that `matches` come from.
        matches: Consecutive matches of `WORD`, one for each word of `headword`.
        strict: Whether the text must have the full stop of "Dr." or the hyphen of "anti-". Symbols are always required.

    Returns:
        The span of the words with the headword's outer punctuation, or None if the punctuation differs.
    """
    prefix, *separators, suffix = WORD.split(headword.strip())
    for expected, (left, right) in zip(separators, pairwise(matches), strict=True):
        if not _is_same_separator(expected, text[left.end() : right.start()]):
            return None
    start, end = matches[0].start(), matches[-1].end()
    outer_start, outer_end = max(start - len(prefix), 0), end + len(suffix)
    if (
        normalize_word(text[outer_start:start]) == normalize_word(prefix)
        and normalize_word(text[end:outer_end]) == normalize_word(suffix)
        and not (prefix and outer_start and _SPACED_WORD_CHARACTER.match(text, outer_start - 1))
        and not (suffix and _SPACED_WORD_CHARACTER.match(text, outer_end))
    ):
        start, end = outer_start, outer_end
    elif strict or not (_OPTIONAL_PREFIX.fullmatch(prefix) and _OPTIONAL_SUFFIX.fullmatch(suffix)):
        return None
    return None if _SYMBOL_SUFFIX.match(text, end) else (start, end)


def _is_same_separator(expected: str, actual: str) -> bool:
    """Returns whether the separator `actual` in a text matches the separator `expected` in a headword.

    A space or a hyphen can replace a hyphen, comma, full stop or apostrophe. Other punctuation must be equal.
    """
    expected_marks, actual_marks = (
        "".join(normalize_word(part).replace("‐", "-").split()) for part in (expected, actual)
    )
    is_plain = not actual_marks or normalize_word(actual) in ("-", "‐", "_")
    return actual_marks == expected_marks or (is_plain and not expected_marks.strip("-_,.'"))


def shares_stem(word: str, headword: str) -> bool:
    """Returns whether `word` and `headword` differ only in a short suffix.

    This matches regular forms that the lemmatizer lacks: rare words, participles and old spellings.
    """
    if word[:1] != headword[:1]:
        return False
    stem_length = Prefix.similarity(word, headword)
    return stem_length >= max(_MIN_STEM_LENGTH, len(headword) - 2) and len(word) - stem_length <= _MAX_SUFFIX_LENGTH
