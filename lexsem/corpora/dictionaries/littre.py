"""Littré's Dictionnaire de la langue française, from the StarDict edition of XMLittré.

The markup delimits paragraphs and literary citations, but does not give a paragraph's type. A paragraph that defines
the headword has the form "Labels. Definition. Examples." One that describes an idiom, or has only examples, contains
the headword in its first words. Ambiguous paragraphs are dropped, since an incorrect gloss degrades a model more than
a missing one.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

from lexsem.corpora.dictionaries import littre_prose as prose
from lexsem.corpora.dictionaries.littre_glosses import IDIOM, NotADefinitionError, extract_gloss, infer_part_of_speech
from lexsem.corpora.dictionaries.littre_headwords import Headword, find_part_of_speech
from lexsem.corpora.dictionaries.stardict import Article, read_stardict
from lexsem.corpora.ledger import Ledger
from lexsem.records import Entry

_APPENDIX_START = "<b><big>"
_HEADER = re.compile(r"\s*<i><small>(?P<grammar>.*?)</small></i>", re.DOTALL)
_PARAGRAPH_START = re.compile(r"\n(?:(<b>\d+°</b>)| {4})")
_CITATION = re.compile(
    r'<span foreground="#0000CD">(.*?)</span>(?:,? ?<span foreground="#(?:B22222|556B2F)">.*?</span>)*',
    re.DOTALL,
)
_TAG = re.compile(r"<[^>]*>")

_HEADING = re.compile(
    r"(?:(?:l[ea]|les|une?|des|se) |[ls]')?(?P<form>[\w-]+)(?:, (?:ou |et )?|\. )(?:c'est-à-dire,? )?",
    re.IGNORECASE,
)
_PHRASE_LABEL = re.compile(r"\bloc\.", re.IGNORECASE)
_FIELD_LABEL = re.compile(r"\btermes? [^.,]*", re.IGNORECASE)
_FEMININE_LABEL = re.compile(r"\bs\. ?f\b|\bau fém", re.IGNORECASE)
_EXPLANATION = re.compile(
    r"c'est-à-dire|, (?:celui|celles?|ceux) |"
    r"\b(?:se di(?:t|sait|sent)\b|s'est dit|signifi|on (?:dit|appelle|nomme)\b|voy\.)",
    re.IGNORECASE,
)
_SUBJECT = re.compile(r"(?:L[ea]|Les|Ce|Cet|Cette|Ces|Ils?|Elles?|On|Je|Nous|Vous|Sa|Son|Ses) |[LCJ]'")
_PREFERRED_EXAMPLE_WORD_COUNTS = range(4, 41)


@dataclass(frozen=True, slots=True)
class _Paragraph:
    """A paragraph of an article.

    Attributes:
        is_main: Whether it is numbered or is the first paragraph, and so is not a sub-sense.
        passages: The runs of text that Littré wrote.
        citations: The literary citations. `citations[i]` is between `passages[i]` and `passages[i + 1]`.
    """

    is_main: bool
    passages: list[str]
    citations: list[str]


def read_littre(path: Path, ledger: Ledger) -> Iterator[Entry]:
    """Yields an entry for each paragraph that defines its headword.

    Args:
        path: The directory of `XMLittre.idx` and `XMLittre.dict.dz`.
        ledger: Counts the paragraphs.
    """
    for article in read_stardict(path, "XMLittre"):
        yield from _parse_article(article, ledger)


def _parse_article(article: Article, ledger: Ledger) -> Iterator[Entry]:
    body = article.text.partition(_APPENDIX_START)[0]
    header = _HEADER.match(body)
    grammar = header["grammar"] if header else ""
    main_pos = pos = find_part_of_speech(prose.remove_asides(grammar))
    headword = Headword.from_article(article.keys, grammar, pos)
    is_inside_idiom = False
    for index, paragraph in enumerate(_split_paragraphs(body[header.end() if header else 0 :])):
        ledger.read += 1
        if paragraph.is_main:
            pos, is_inside_idiom = main_pos, False
        labels, text = prose.split_labels(prose.remove_asides(paragraph.passages[0]), pos)
        pos = find_part_of_speech(labels) or pos
        if paragraph.is_main and not _PHRASE_LABEL.search(labels):
            main_pos = pos
        try:
            word, text = _strip_heading(labels, text, headword, pos)
            first_sentence, *later_sentences = prose.split_sentences(text) or [""]
            gloss = extract_gloss(first_sentence, headword, pos, is_first_sense=index == 0)
            if is_inside_idiom:
                raise NotADefinitionError("sub-sense of an idiom")
        except NotADefinitionError as error:
            ledger.drop(str(error))
            is_inside_idiom |= paragraph.is_main and str(error) == IDIOM
        else:
            yield Entry(
                word, gloss, _rank_examples(later_sentences, paragraph, headword), infer_part_of_speech(gloss, pos)
            )


def _split_paragraphs(body: str) -> Iterator[_Paragraph]:
    _, *segments = _PARAGRAPH_START.split(body)
    for index, (sense_number, markup) in enumerate(zip(segments[::2], segments[1::2], strict=True)):
        texts = [_TAG.sub("", part) for part in _CITATION.split(markup)]
        yield _Paragraph(bool(sense_number) or index == 0, texts[::2], texts[1::2])


def _strip_heading(labels: str, text: str, headword: Headword, pos: str | None) -> tuple[str, str]:
    """Returns the definiendum, and `text` without a heading that only repeats it, such as "Se louer, v. réfl."

    Raises:
        NotADefinitionError: If the labels contain the headword, or restrict the sense to the feminine form.
    """
    if headword.find_offset(_FIELD_LABEL.sub("", labels)) is not None:
        raise NotADefinitionError(IDIOM)
    heading = _HEADING.match(text)
    if heading and headword.has_form(heading["form"]):
        form = heading["form"].lower()
        more_labels, text = prose.split_labels(text[heading.end() :], pos)
        if headword.find_offset(more_labels) is not None:
            raise NotADefinitionError(IDIOM)
        is_derived_noun = pos == "noun" and headword.has_feminine and form.removesuffix("s") != headword.word
        return form if is_derived_noun else headword.word, text
    if headword.has_feminine and _FEMININE_LABEL.search(labels) and "m." not in labels:
        raise NotADefinitionError("sense of the feminine only")
    return headword.word, text


def _rank_examples(later_sentences: list[str], paragraph: _Paragraph, headword: Headword) -> tuple[str, ...]:
    """Returns the distinct examples in stable order, first those that have the headword and 4 to 40 words."""

    def get_sort_key(example: str) -> tuple[bool, bool]:
        return headword.find_offset(example) is None, len(example.split()) not in _PREFERRED_EXAMPLE_WORD_COUNTS

    examples = list(dict.fromkeys(_extract_examples(later_sentences, paragraph, headword)))
    return tuple(sorted(examples, key=get_sort_key) if len(examples) > 1 else examples)


def _extract_examples(later_sentences: list[str], paragraph: _Paragraph, headword: Headword) -> Iterator[str]:
    """Yields Littré's example phrases and the citations, up to the first sentence that may start another sense."""
    later_passages = (prose.split_sentences(prose.remove_asides(passage)) for passage in paragraph.passages[1:])
    for passage, citation in zip(chain([later_sentences], later_passages), [*paragraph.citations, ""], strict=True):
        for sentence in passage:
            headword_offset = headword.find_offset(sentence)
            if _starts_another_sense(sentence, headword_offset):
                return
            if headword_offset is not None:
                yield sentence
        if " " in (citation := prose.remove_asides(citation).lstrip(". ")):
            yield citation


def _starts_another_sense(sentence: str, headword_offset: int | None) -> bool:
    if prose.split_labels(sentence)[0] or _EXPLANATION.search(sentence):
        return True
    if headword_offset is None:
        # A sentence with neither the headword nor a subject is a second definition, not a comment on the first.
        return not _SUBJECT.match(sentence)
    # "Voile bordée, voile tendue au vent" defines a phrase. "Abattre un cheval, un cavalier" is only a list.
    return any(len(part.split()) > 3 for part in sentence[headword_offset:].split(", ")[1:])
