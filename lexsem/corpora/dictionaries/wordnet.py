"""WordNet's database files, in the format of the `wndb(5)` manual page."""

import re
from collections.abc import Iterator
from pathlib import Path

from lexsem.corpora.ledger import Ledger
from lexsem.corpora.lines import read_lines
from lexsem.errors import InputError
from lexsem.records import Entry

_POS_BY_FILE_NAME = {"data.noun": "noun", "data.verb": "verb", "data.adj": "adjective", "data.adv": "adverb"}
_SYNSET = re.compile(r"\d{8} \d\d [nvasr] (?P<count>[0-9a-f]{2}) (?P<fields>[^|]+)\|(?P<gloss>.*)")
_ADJECTIVE_MARKER = re.compile(r"\((a|p|ip)\)$")

_PARENTHESIS_OR_QUOTE = re.compile(r'\([^()"]*(?:"[^"]*"[^()"]*)*\)|(?P<quote>"[^"]*")')
_EXAMPLE_INTRODUCTION = re.compile(r"(?:[\s;:,]|\be\.g\.?|\bas in\b|\bfor example\b)*$")
_QUOTED = re.compile(r'"(.+?)"(?!\w)')
_MAX_CITED_PHRASE_WORD_COUNT = 4


def read_wordnet(path: Path, ledger: Ledger) -> Iterator[Entry]:
    """Yields an entry for each lemma of each synset, with all the synset's examples. `ledger` counts the lemmas."""
    for file_name, pos in _POS_BY_FILE_NAME.items():
        for line in read_lines(path / file_name):
            if line.text.startswith("  "):  # The licence, at the top of each file.
                continue
            with line.located():
                lemmas, gloss = parse_synset(line.text)
            definition, examples = split_gloss(gloss)
            ledger.read += len(lemmas)
            if not definition:
                ledger.drop("no definition", len(lemmas))
                continue
            for lemma in lemmas:
                yield Entry(lemma, definition, examples, pos)


def parse_synset(text: str) -> tuple[list[str], str]:
    """Returns the lemmas and the gloss in a line of a `data.*` file, or raises `InputError` if it is malformed."""
    if not (synset := _SYNSET.fullmatch(text)):
        raise InputError("This is not a synset: expected its offset, type and words, then | and its gloss.")
    words = synset["fields"].split()[: 2 * int(synset["count"], 16) : 2]
    return [_ADJECTIVE_MARKER.sub("", word).replace("_", " ") for word in words], synset["gloss"]


def split_gloss(gloss: str) -> tuple[str, tuple[str, ...]]:
    """Returns the definition and the quoted examples, without the attributions and remarks among the examples.

    >>> split_gloss('very small; "a tiny room"- Anon; "tiny steps"')
    ('very small', ('a tiny room', 'tiny steps'))
    """
    gloss = _balance_quotes(gloss.strip())
    examples_offset = _find_examples_offset(gloss)
    examples = (example.strip(" ;,") for example in _QUOTED.findall(gloss, examples_offset))
    return _strip_example_introduction(gloss[:examples_offset]), tuple(filter(None, examples))


def _balance_quotes(gloss: str) -> str:
    """Restores the quotation mark that a few examples lack, using semicolons as their delimiters."""
    if gloss.count('"') % 2 == 0:
        return gloss
    definition, *parts = (part.strip() for part in gloss.split(";"))
    if definition.count('"') == 1:
        definition = definition.removesuffix('"')
    parts = ['"' + part.strip("\":'") + '"' if part.count('"') == 1 else part for part in parts]
    return "; ".join([definition, *parts])


def _find_examples_offset(gloss: str) -> int:
    """Returns the offset of the first example, or the length of `gloss` if it has none.

    A quotation is part of the definition if it is in parentheses, or is short and follows it without a separator.
    """
    for match in _PARENTHESIS_OR_QUOTE.finditer(gloss):
        if match["quote"]:
            preceding_text = gloss[: match.start()].rstrip()
            has_separator = _strip_example_introduction(preceding_text) != preceding_text or preceding_text.endswith(
                ")"
            )
            if has_separator or len(match["quote"].split()) > _MAX_CITED_PHRASE_WORD_COUNT:
                return match.start()
    return len(gloss)


def _strip_example_introduction(text: str) -> str:
    return _EXAMPLE_INTRODUCTION.sub("", text, count=1)
