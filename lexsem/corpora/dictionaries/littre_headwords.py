"""The headword of a Littré article: its citation form, its part of speech and its inflections."""

import re
import unicodedata
from dataclasses import dataclass
from functools import lru_cache
from typing import Self

from rapidfuzz import fuzz

from lexsem.corpora.wordforms import lemmatize_word

_NUMBER_OR_ENDING = re.compile(r"^- |\s*[.,!].*")
_PRONOUN = re.compile(r"^(?:se |s'en |s')(?=\S+(?:er|[iï]r|re)$)| \((?:se|s'|s'en)\)$")
_WORD = re.compile(r"\w+")
_PART_OF_SPEECH = re.compile(
    r"""\b(?: (?P<noun>s\.\ ?[mf]\b|subst)
            | (?P<verb>v\.\ ?(?:a\b|n\b|réfl|impers|pron))
            | (?P<adjective>adj|part\.\ p|participe)
            | (?P<adverb>adv)
            | (?P<preposition>prép\b|prépos)
            | (?P<conjunction>conj\b|conjonct)
            | (?P<interjection>interj)
            | (?P<pronoun>pron\.|pronom\ (?:pers|poss|dém|rel|ind)(?!onnel\.))
            | (?P<affix>préfixe|suffixe) )""",
    re.VERBOSE | re.IGNORECASE,
)
# Spellings that change with inflection, as in "cède", "plaçons", "jette" and "mangeons". A final "é" is preserved.
_ACUTE = "\N{COMBINING ACUTE ACCENT}"
_OTHER_ACCENTS = "\u0300\u0302-\u036f"
_VARIABLE_LETTERS = re.compile(rf"[{_OTHER_ACCENTS}]|{_ACUTE}(?!e?s?$)|([lnt])(?=\1)|(?<=g)e(?=[ao])")
_INFINITIVE_ENDING = re.compile(r"(?:er|o?ir|re)$")
_PERSON_ENDINGS = "e|es|ez|ent|ons|ont|ai|ais|ait|aient|ions|iez|a|as|at|ant"
_FIRST_GROUP_ENDING = re.compile(rf"(?:er)?(?:{_PERSON_ENDINGS})|er|e{_ACUTE}e?s?")
_OTHER_VERB_ENDING = re.compile(rf"(?:iss|i?r)?(?:{_PERSON_ENDINGS})|[iu](?:r|e?s?|t|rent)|oir|re|[st]?")
_DETERMINERS = frozenset({"un", "une", "des", "du", "au", "aux"})
_IRREGULAR_ENDINGS = {
    "eur": ("euse", "rice", "eresse"),
    "eau": ("ele",),
    "al": ("aux",),
    "ail": ("aux",),
    "oeil": ("ieux",),
    "f": ("ve",),
    "x": ("se", "sse", "ce"),
    "s": ("sse", ""),
    "c": ("que", "che"),
    "g": ("gue",),
}


def find_part_of_speech(text: str) -> str | None:
    """Returns the first part of speech whose French abbreviation is in `text`, or None."""
    match = _PART_OF_SPEECH.search(text)
    return match.lastgroup if match else None


@dataclass(frozen=True, slots=True)
class Headword:
    """A headword, with the data needed to recognise its inflected forms.

    Attributes:
        word: The citation form. For a pronominal verb it is the bare infinitive, which is what a lemmatiser
            returns for "je me pavane".
        has_feminine: Whether the index lists a feminine ending.
        forms: The masculine, feminine, singular and plural forms, with normalised spelling.
        verb_stem: The normalised infinitive without its ending, or None if the word cannot be a verb.
    """

    word: str
    has_feminine: bool
    forms: frozenset[str]
    verb_stem: str | None

    @classmethod
    def from_article(cls, keys: tuple[str, ...], header: str, pos: str | None) -> Self:
        """Builds the headword of an article.

        Args:
            keys: The index keys of the article. Some are variants, and some belong to another article.
            header: The article's header. The key most similar to its pronunciation becomes the citation form.
            pos: The part of speech in the header, if there is one.
        """
        spellings = _list_spellings(keys)
        pronunciation = header.replace("-", "").partition(" ")[0]
        word = max(spellings, key=lambda spelling: fuzz.ratio(spelling.replace("c", "k"), pronunciation))
        may_be_verb = pos in ("verb", None) and _INFINITIVE_ENDING.search(_normalize_spelling(word))
        return cls(
            word,
            has_feminine=any("," in key for key in keys),
            forms=frozenset(
                form for spelling in spellings for form in _list_declined_forms(_normalize_spelling(spelling))
            ),
            verb_stem=_INFINITIVE_ENDING.sub("", _normalize_spelling(_WORD.findall(word)[-1])) if may_be_verb else None,
        )

    def find_offset(self, text: str) -> int | None:
        """Returns the character offset of the first form of the headword in `text`, or None."""
        if not self.word.isalpha():
            return self._find_compound_offset(text.lower())
        previous_token = ""
        for token in _WORD.finditer(text):
            # In "produire des étincelles", the last word is not a form of "étinceler".
            if self.has_form(token[0]) and not (self.verb_stem and previous_token in _DETERMINERS):
                return token.start()
            previous_token = token[0]
        return None

    def has_form(self, token: str) -> bool:
        """Returns whether `token` is a declined or conjugated form of the headword."""
        normalized_token = _normalize_spelling(token)
        if normalized_token in self.forms:
            return True
        if self.verb_stem is None:
            return False
        is_regular = self.word.endswith("er") and self.word != "aller"
        ending = _FIRST_GROUP_ENDING if is_regular else _OTHER_VERB_ENDING
        if (
            len(normalized_token) > 3
            and normalized_token.startswith(self.verb_stem)
            and ending.fullmatch(normalized_token, len(self.verb_stem))
        ):
            return True
        return not is_regular and lemmatize_word(token.lower(), "fr") == self.word

    def _find_compound_offset(self, text: str) -> int | None:
        """Returns the offset of a compound, in which each part may be inflected and the hyphens are optional."""
        parts = _WORD.findall(self.word)
        if not parts or parts[0] not in text:
            return None
        parts[-1] = parts[-1][: max(4, len(parts[-1]) - 3)]
        match = re.search(r"\b" + r"\w{0,2}[- ']?".join(parts), text)
        return match.start() if match else None


def _list_spellings(keys: tuple[str, ...]) -> list[str]:
    """Returns the distinct spellings among `keys`.

    The index also lists each word without accents, and "X (Y)" both as "Y X" and as "X". The unaccented and the
    partial keys are excluded.
    """
    names = dict.fromkeys(_PRONOUN.sub("", _NUMBER_OR_ENDING.sub("", key.lower())) for key in keys)
    fragments = {name.partition(" (")[0] for name in names if " (" in name}
    unaccented_names = {_strip_accents(name) for name in names if not name.isascii()}
    complete_names = [name for name in names if "(" not in name and name not in fragments]
    return [name for name in complete_names if name not in unaccented_names] or [max(fragments or names)]


def _strip_accents(word: str) -> str:
    return unicodedata.normalize("NFD", word).encode("ascii", "ignore").decode()


@lru_cache(maxsize=1 << 16)
def _normalize_spelling(token: str) -> str:
    return _VARIABLE_LETTERS.sub("", unicodedata.normalize("NFD", token.lower())).replace("y", "i")


def _list_declined_forms(word: str) -> list[str]:
    stems = [word, f"{word}e"]
    for ending, replacements in _IRREGULAR_ENDINGS.items():
        if word.endswith(ending):
            stems += [word.removesuffix(ending) + replacement for replacement in replacements]
    return [stem + plural for stem in stems for plural in ("", "s", "x")]
