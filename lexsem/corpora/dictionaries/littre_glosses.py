"""Extraction of the definition from the first sentence of a paragraph in Littré."""

import re

from lexsem.corpora.dictionaries.littre_headwords import Headword
from lexsem.corpora.dictionaries.littre_prose import CROSS_REFERENCE, REMARK, split_labels

IDIOM = "idiom or example"
USAGE_REMARK = "remark on usage"

_MAX_GLOSS_WORD_COUNT = 70
_STUB = re.compile(r"(?:\w{1,2}|nom|nom donné|mot|terme|de temps|de lieu)\.?", re.IGNORECASE)
_CLAUSE_START = re.compile(r" (?=[;:] )")
_SECOND_SENSE = re.compile(r",? (?:et|ou),? (?:fig\.|figurément|par extension|par analogie|absolument)[ ,].*")
_SE_DIT_PHRASE = re.compile(r"(?:il )?(?P<phrase>(?:se di(?:t|sait|sent)|s'est dit)\b.*)", re.IGNORECASE)
_RELATIVE_CLAUSE = re.compile(r"\b(?:qui|que|qu'|dont|où|l[ae]s?quel|quand|lorsqu)")
_GENERIC_COMPLEMENT = re.compile(r"\bde (?:tout )?(?:ce|celui|ceux) ")
_UNRESOLVED_REFERENCE = re.compile(r"\b(?![IVXLC]+\b)[A-ZÉ]{3,}\b|\b[pt]\. [\dIVX]|[()\[\]]")
_PREPOSITION = r"(?:avec|sans|pour|comme|par|en|dans|aux?|à|sur|de|du)\ "
_DETERMINER = r"(?:l'|(?:l[ea]|les|une?|des|son|sa|ses|mon|ma)\ )"
# A definition is substitutable for its headword, so it starts like a phrase of the same part of speech.
_START_REGEX_BY_POS = {
    "verb": r"""(?:(?:se|ne|pas|plus|point|rien|en|y|bien|mal|trop|tout|beaucoup)\ |[sn]')*
                (?!(?:par|autre|premier|dernier)\b)[\w'-]+(?:er|[iï]r|re)\b""",
    "noun": rf"(?!{_PREPOSITION}|et\ |ou\ )",
    "adjective": rf"(?!{_DETERMINER}(?!peu\ )|(?:avec|pour|par|dans)\ (?!qu|l[ae]s?quel))",
}
_START_PATTERN_BY_POS = {
    pos: re.compile(pattern, re.VERBOSE | re.IGNORECASE) for pos, pattern in _START_REGEX_BY_POS.items()
}
_ACCENTED_SPELLINGS = {"Oter": "Ôter", "Etre": "Être", "Etat": "État", "A": "À"}


class NotADefinitionError(Exception):
    """A paragraph that does not define its headword. The message is the drop reason for the ledger."""


def extract_gloss(sentence: str, headword: Headword, pos: str | None, *, is_first_sense: bool) -> str:
    """Returns the definition in a sentence, capitalised, with a full stop, and without trailing comments.

    Args:
        sentence: The first sentence of a sense, without its labels.
        headword: The headword of the article.
        pos: The part of speech of the sense, if the article gives it.
        is_first_sense: Whether this is the first paragraph of the article.

    Raises:
        NotADefinitionError: If the sentence is not a definition.
    """
    if not sentence[:1].isalpha() or _STUB.fullmatch(sentence):
        raise NotADefinitionError("no definition")
    gloss, *clauses = _CLAUSE_START.split(sentence)
    if CROSS_REFERENCE.search(gloss):
        raise NotADefinitionError("cross-reference only")
    if headword.find_offset(gloss) is not None:
        raise NotADefinitionError(IDIOM)
    if match := _SE_DIT_PHRASE.match(gloss):
        gloss = match["phrase"]
        if not _is_defining_phrase(gloss, pos, is_first_sense):
            raise NotADefinitionError(USAGE_REMARK)
    elif pos in _START_PATTERN_BY_POS and not _START_PATTERN_BY_POS[pos].match(gloss):
        raise NotADefinitionError("not worded as a definition")
    if REMARK.search(gloss):
        raise NotADefinitionError(USAGE_REMARK)
    for clause in clauses:
        if _is_comment(clause.lstrip(";: "), headword):
            break
        gloss += f" {clause}"
    if _UNRESOLVED_REFERENCE.search(gloss):
        raise NotADefinitionError("reference inside the definition")
    if len(gloss.split()) > _MAX_GLOSS_WORD_COUNT:
        raise NotADefinitionError("too long")
    return _format_sentence(_SECOND_SENSE.sub("", gloss))


def infer_part_of_speech(gloss: str, pos: str | None) -> str | None:
    """Returns `pos`, corrected by the first words of `gloss`.

    Littré does not always label a change from noun to adjective or the reverse.
    """
    if pos == "noun" and gloss.startswith(("Qui ", "Dont ")):
        return "adjective"
    if pos == "adjective" and gloss.startswith(("Celui", "Celle", "Ce qui ")):
        return "noun"
    return pos


def _is_defining_phrase(phrase: str, pos: str | None, is_first_sense: bool) -> bool:
    """Returns whether a "Se dit de…" phrase is a definition. Often it only extends an earlier sense to other things."""
    if is_first_sense:
        return len(phrase.split()) > 6
    if pos == "adjective":
        return bool(_RELATIVE_CLAUSE.search(phrase))
    return pos == "noun" and bool(_GENERIC_COMPLEMENT.search(phrase))


def _is_comment(clause: str, headword: Headword) -> bool:
    is_remark = REMARK.search(clause) or CROSS_REFERENCE.search(clause) or _SE_DIT_PHRASE.match(clause)
    return bool(is_remark or split_labels(clause)[0]) or headword.find_offset(clause) is not None


def _format_sentence(gloss: str) -> str:
    first_word, space, remainder = (gloss[0].upper() + gloss[1:]).rstrip(" .,;:").partition(" ")
    return f"{_ACCENTED_SPELLINGS.get(first_word, first_word)}{space}{remainder}."
