"""Rates how likely a word is to be a form of a lemma, using the lemmatizer, irregular stems and spelling."""

import unicodedata
from enum import IntEnum
from functools import lru_cache

import regex
import simplemma
from rapidfuzz.distance import Indel, LCSseq, Prefix

from lexsem.corpora.irregular_forms import find_irregular_english_lemmas, is_suppletive
from lexsem.corpora.wordforms import get_lemmatizer_code, lemmatize_word, normalize_word, shares_stem, split_words
from lexsem.languages import find_supported_code

MIN_PROBABLE_SIMILARITY = 0.7
MIN_POSSIBLE_SIMILARITY = 0.5
MIN_LONG_LEMMA_LENGTH = 6
MIN_ENGLISH_FRACTION = 0.8
MAX_SUFFIX_LENGTH = 4
MIN_ROOT_LENGTH = 3
FREQUENT_WORD_COUNT = 500
MIN_STEM_LENGTH = 4

_SYMBOL = regex.compile(r"[+#]")  # "C" is not a form of "C++".
_POS_TAG = r"(?:[nvasrj]|noun|verb|adj|adv|nn|vb|jj|rb)"
# As in "bank#n", "bank%1:14:00::", "bank (2)", "bank.n.01", "bank_nn" and "bank¹", but not "C#", "U.S" or "B12".
_SENSE_SUFFIX = regex.compile(
    rf"(?<=\S)(?:[#%]\w.*|\s\([^()]*\))$|(?<=[\p{{L}}\p{{M}}]{{2}})(?:[._/-]{_POS_TAG})?(?:[._ ]?\p{{N}}{{1,2}})?$",
    regex.IGNORECASE,
)
# Infinitive markers, articles and reflexive pronouns, as in "to go", "der Hund" and "s'asseoir".
_CITATION_PREFIXES = {
    "en": "(?:to|the|an?) ",
    "de": "(?:der|die|das|sich) ",
    "nl": "(?:de|het|zich) ",
    "fr": "(?:l[ae]|les|une?|se) |[ls]['’]",
    "es": "(?:el|la|los|las) ",
    "it": "(?:il|l[ao]) |l['’]",
    "pt": "(?:[ao]s?|se) ",
    "sv": "(?:att|en|ett) ",
}
# Reflexive pronouns after an infinitive, as in "irse", "lavarsi" and "bać się".
_REFLEXIVE_SUFFIX = regex.compile(r"(?<=[aeií]r)-?se$|(?<=[aei]r)si$|\s(?:się|se|si|sig|seg|sich|oneself)$")
_ENCLITIC_LANGUAGES = ("es", "pt", "gl", "it")
# Languages whose separable verbs have short bases, such as "tun" in "antun".
_SEPARABLE_VERB_LANGUAGES = ("de", "nl")
# Letters that replace each other in historical spellings.
_SPELLING_VARIANTS = str.maketrans("wcqjyѣіѳѵ", "vkkiiеифи", "ъ")
# Consonants that alternate in inflection (leave and left, bend and bent). Vowels are removed.
_CONSONANT_CLASSES = str.maketrans("vdbgz", "ftpks", "aeiouаеиоуыэюя")
# Arabic and Hebrew inflect a consonantal root, whose weak letters alternate.
_ABJAD = regex.compile(r"[\p{Arabic}\p{Hebrew}]")
_WEAK_LETTERS = str.maketrans("", "", "اويىءةויה")


class FormMatch(IntEnum):
    """The evidence that a word is a form of a lemma, in ascending order."""

    NONE = 0
    POSSIBLE = 1  # Some shared spelling: `weden` for `vesi`, but also `back` for `bank`.
    PROBABLE = 2  # The same consonants or mostly the same letters: `left` for `leave`.
    PARTIAL = 3  # A form of a part of the lemma: `steht` for `aufstehen`, `gave` for `give up`.
    CERTAIN = 4


@lru_cache(maxsize=1 << 16)
def match_form(form: str, lemma: str, language: str | None) -> FormMatch:
    """Rates `form` as an inflection or spelling of `lemma`.

    Args:
        form: One or more words, as they appear in a text.
        lemma: The dictionary form, with or without the affixes that `strip_lemma` removes.
        language: The code that selects the lemmatizer, or None to use none.

    Returns:
        The strongest evidence found.
    """
    match, bare_lemma = _rate_form(form, lemma, language), strip_lemma(lemma, language)
    return match if match is FormMatch.CERTAIN or bare_lemma == lemma else _rate_form(form, bare_lemma, language)


@lru_cache(maxsize=1 << 16)
def strip_lemma(lemma: str, language: str | None) -> str:
    """Returns `lemma` without its sense suffix, infinitive marker, article or reflexive pronoun.

    >>> [strip_lemma(lemma, "es") for lemma in ("banco#1", "el banco", "irse")]
    ['banco', 'banco', 'ir']
    """
    prefixes = _CITATION_PREFIXES.get(language or "") or "|".join(_CITATION_PREFIXES.values())
    bare_lemma = regex.sub(rf"(?i)^(?:{prefixes})(?=\w)", "", _SENSE_SUFFIX.sub("", lemma))
    if (reflexive := _REFLEXIVE_SUFFIX.search(bare_lemma)) and (" " in reflexive[0] or language in _ENCLITIC_LANGUAGES):
        return bare_lemma[: reflexive.start()] + ("e" if reflexive[0] == "si" else "")
    return bare_lemma


@lru_cache(maxsize=1 << 18)
def find_lemmas(form: str, language: str | None) -> tuple[str, ...]:
    """Returns the normalized `form`, then the other normalized lemmas that are listed for it in `language`."""
    normalized_form = normalize_word(form)
    lemmas = [normalized_form, lemmatize_word(normalized_form, language)]
    # Casefolding hides forms such as "Klöße" from the lemmatizer.
    if normalized_form != form and (code := get_lemmatizer_code(language)):
        lemmas.append(normalize_word(simplemma.lemmatize(form, code)))
    if language == "en":
        lemmas += find_irregular_english_lemmas(normalized_form)
    return tuple(dict.fromkeys(lemmas))


def has_other_lemma(form: str, lemma: str, language: str | None) -> bool:
    """Returns whether `form` is a dictionary word that is neither a listed form nor a regular English form of `lemma`.

    Outside English, this also holds for homographs that the lemmatizer assigns to another lemma, such as French
    "porte" for "porter".
    """
    lemma = strip_lemma(lemma, language)
    if " " in form or not is_dictionary_word(form, language):
        return False
    if _simplify_spelling(lemma) in map(_simplify_spelling, find_lemmas(form, language)):
        return False
    return not any(
        _is_listed_form(form, part, language)
        or (language == "en" and _is_regular_english_form(normalize_word(form), part))
        for part in split_words(lemma)
    )


def _rate_form(form: str, lemma: str, language: str | None) -> FormMatch:
    form_words, lemma_words = split_words(form), split_words(lemma)
    form_key, lemma_key = _simplify_spelling(form), _simplify_spelling(lemma)
    if not form_key or not lemma_key:
        return FormMatch.CERTAIN if normalize_word(form) == normalize_word(lemma) else FormMatch.NONE
    if _SYMBOL.search(lemma) and not _SYMBOL.search(form):
        return FormMatch.NONE
    if form_key == lemma_key or is_abbreviation(form, lemma):
        return FormMatch.CERTAIN
    if len(form_words) == len(lemma_words) and all(
        _is_inflection(word, part, language) for word, part in zip(form_words, lemma_words, strict=True)
    ):
        return FormMatch.CERTAIN
    if _is_listed_form(form, lemma, language):
        return FormMatch.CERTAIN
    form_lemma = lemmatize_word(normalize_word(form), language)
    if len(lemma_words) > 1 and any(
        _is_inflection(word, part, language) for word in form_words for part in lemma_words
    ):
        return FormMatch.PARTIAL
    min_base_length = MIN_ROOT_LENGTH if language in _SEPARABLE_VERB_LANGUAGES else MIN_STEM_LENGTH
    if language != "en" and len(form_lemma) >= min_base_length and normalize_word(lemma).endswith(form_lemma):
        return FormMatch.PARTIAL
    return max(_compare_spellings(form_key, _simplify_spelling(part)) for part in {lemma, *lemma.split()})


def is_unambiguous_form(form: str, lemma: str, language: str | None) -> bool:
    """Returns whether `form` may replace a marked target: it matches `lemma`, and is not another dictionary word."""
    match = match_form(form, lemma, language)
    if match is FormMatch.CERTAIN:
        return True
    similarity = Indel.normalized_similarity(_simplify_spelling(form), _simplify_spelling(lemma))
    return (
        match is FormMatch.PROBABLE and similarity > MIN_POSSIBLE_SIMILARITY and not is_dictionary_word(form, language)
    )


def is_abbreviation(form: str, lemma: str) -> bool:
    """Returns whether `form` ends in a full stop and abbreviates `lemma`, as "Dr." and "D.C." do."""
    letters, lemma_letters = _simplify_spelling(form), _simplify_spelling(lemma)
    is_subsequence = letters[:1] == lemma_letters[:1] and LCSseq.similarity(letters, lemma_letters) == len(letters)
    is_shortened = len(letters) < len(lemma_letters) - 1 or "." in form.rstrip(".")
    return form.endswith(".") and is_subsequence and is_shortened


def is_dictionary_word(word: str, language: str | None) -> bool:
    """Returns whether `word`, or each word of a phrase, is listed for `language`. False without a lemmatizer."""
    code, parts = get_lemmatizer_code(language), word.split()
    if not code or not parts:
        return False
    return all(
        part.isalpha() and (simplemma.is_known(part, code) or normalize_word(part) in load_frequent_words(language))
        for part in parts
    )


def is_english(text: str) -> bool:
    """Returns whether the English lemmatizer lists at least `MIN_ENGLISH_FRACTION` of the words of `text`."""
    text_words = [word for word in split_words(text) if word.isalpha()]
    listed_count = sum(simplemma.is_known(word, "en") for word in text_words)
    return listed_count >= MIN_ENGLISH_FRACTION * max(len(text_words), 1)


@lru_cache
def load_frequent_words(language: str | None, count: int = FREQUENT_WORD_COUNT) -> frozenset[str]:
    """Returns the `count` most frequent words, normalized. The set is empty if wordfreq lacks `language`."""
    import wordfreq

    code = find_supported_code(language, wordfreq.available_languages())
    return frozenset(map(normalize_word, wordfreq.top_n_list(code, count)) if code else ())


def _is_inflection(word: str, lemma: str, language: str | None) -> bool:
    if _is_listed_form(word, lemma, language):
        return True
    if language != "en":
        return shares_stem(word, lemma)
    # The English lemmatizer lacks few forms, so a listed word needs more than a shared stem: "thing", "think".
    return shares_stem(word, lemma) and (
        _is_regular_english_form(word, lemma) or not is_dictionary_word(word, language)
    )


def _is_regular_english_form(word: str, lemma: str) -> bool:
    """Returns whether `word` is `lemma` with an inflectional suffix. "-er" counts if the superlative exists."""
    stems = {lemma, lemma.removesuffix("e"), lemma + lemma[-1:], regex.sub("y$", "i", lemma)}
    return word == f"{lemma}s" or any(
        word in (f"{stem}es", f"{stem}ed", f"{stem}ing", f"{stem}est")
        or (word == f"{stem}er" and is_dictionary_word(f"{stem}est", "en"))
        for stem in stems
    )


def _is_listed_form(form: str, lemma: str, language: str | None) -> bool:
    return normalize_word(lemma) in find_lemmas(form, language) or is_suppletive(
        normalize_word(form), normalize_word(lemma)
    )


def _simplify_spelling(text: str) -> str:
    """Removes case, diacritics, spaces and word-internal punctuation, and merges historical letter variants."""
    decomposed = unicodedata.normalize("NFKD", normalize_word(text))
    return regex.sub(r"[\p{Mn}\p{Pd}\s_.']", "", decomposed).translate(_SPELLING_VARIANTS)


def _extract_consonants(word: str) -> str:
    """Returns the initial letter and the classes of the other consonants, without repetitions."""
    return word[:1] + regex.sub(r"(.)\1+", r"\1", word[1:].translate(_CONSONANT_CLASSES))


def _compare_spellings(form: str, lemma: str) -> FormMatch:
    if not lemma:
        return FormMatch.NONE
    similarity, consonants = Indel.normalized_similarity(form, lemma), _extract_consonants(lemma)
    has_consonants = len(consonants) > 1 and _extract_consonants(form).startswith(consonants)
    if (has_consonants or form.startswith(lemma)) and len(form) - len(lemma) <= MAX_SUFFIX_LENGTH:
        return FormMatch.PROBABLE
    # In a short word, one different letter is a different word.
    if similarity >= MIN_PROBABLE_SIMILARITY and len(lemma) >= MIN_LONG_LEMMA_LENGTH:
        return FormMatch.PROBABLE
    shared_length = Prefix.similarity(form, lemma)
    if shared_length >= MIN_STEM_LENGTH and len(lemma) > MIN_STEM_LENGTH:
        return FormMatch.PROBABLE
    if _ABJAD.match(lemma) and lemma.translate(_WEAK_LETTERS) in form.translate(_WEAK_LETTERS):
        return FormMatch.PROBABLE
    shares_root = len(form) >= MIN_ROOT_LENGTH and form[:MIN_ROOT_LENGTH] in lemma
    if shared_length or shares_root or lemma in form or similarity > MIN_POSSIBLE_SIMILARITY:
        return FormMatch.POSSIBLE
    return FormMatch.NONE
