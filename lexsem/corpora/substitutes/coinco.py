"""CoInCo: substitutes for all the content words of running text."""

import gzip
from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree

from lexsem.corpora.inflections import FormMatch, match_form
from lexsem.corpora.ledger import Ledger
from lexsem.corpora.lines import locate_errors, require_file
from lexsem.corpora.wordforms import lemmatize_word, normalize_word
from lexsem.errors import InputError
from lexsem.records import AnnotatedUsage, Usage

_NON_TARGET_ID = "XXX"
_UNINFLECTED_TAGS = ("NN", "VB", "JJ", "RB")


def read_coinco(path: Path, ledger: Ledger) -> Iterator[AnnotatedUsage]:
    """Yields each target in its tokenised sentence, with its Penn Treebank tag and its weighted substitutes."""
    file = require_file(path / "coinco_patched.xml.gz")
    try:
        with gzip.open(file) as stream:
            document = ElementTree.parse(stream)
    except (OSError, EOFError, ElementTree.ParseError) as error:
        raise InputError(f"{file} is not gzipped XML: {error}.") from error
    for sentence_number, sentence in enumerate(document.iter("tokens"), start=1):
        with locate_errors(f"{file}, sentence {sentence_number}"):
            forms = [token.attrib["wordform"] for token in sentence]
            for index, token in enumerate(sentence):
                if token.attrib["id"] == _NON_TARGET_ID:
                    continue
                ledger.read += 1
                if token.get("problematic") == "yes":
                    ledger.drop("marked as problematic")
                    continue
                substitutes = tuple(substitute.attrib["lemma"] for substitute in token.iter("subst"))
                weights = tuple(float(substitute.get("freq", 1)) for substitute in token.iter("subst"))
                usage = Usage.from_tokens(forms, index, _get_lemma(token, ledger))
                yield AnnotatedUsage(usage, token.attrib["posMASC"], substitutes, weights=weights)


def _get_lemma(token: ElementTree.Element, ledger: Ledger) -> str:
    """Returns the token's lemma. A few tokens have the lemma of the next token, which is replaced."""
    form = token.attrib["wordform"]
    if match_form(form, token.attrib["lemma"], "en") is not FormMatch.NONE:
        return token.attrib["lemma"]
    ledger.note("lemmas of another word, replaced by the target's")
    return (
        normalize_word(form)
        if token.attrib["posMASC"] in _UNINFLECTED_TAGS
        else lemmatize_word(normalize_word(form), "en")
    )
