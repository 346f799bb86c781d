"""SemCor, in the XML that NLTK distributes."""

from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree

from lexsem.corpora.ledger import Ledger
from lexsem.corpora.targets import check_published_usage
from lexsem.errors import InputError
from lexsem.records import AnnotatedUsage, Usage

_QUOTE_REPLACEMENTS = {"``": '"', "''": '"'}
_POS_BY_SYNSET_TYPE = {"1": "noun", "2": "verb", "3": "adjective", "4": "adverb", "5": "adjective"}


def read_semcor(path: Path, ledger: Ledger) -> Iterator[AnnotatedUsage]:
    """Yields each word that has one WordNet sense, labelled with its sense key. `ledger` counts tagged words."""
    files = sorted(path.rglob("*.xml"))
    if not files:
        raise InputError(f"{path} has no .xml file. Set data.path to SemCor's directory.")
    for file in files:
        try:
            sentences = ElementTree.parse(file).iter("s")
        except ElementTree.ParseError as error:
            raise InputError(f"{file} is not well-formed XML: {error}.") from error
        for sentence in sentences:
            yield from _parse_sentence(sentence, ledger)


def _parse_sentence(sentence: ElementTree.Element, ledger: Ledger) -> Iterator[AnnotatedUsage]:
    tokens = [(_QUOTE_REPLACEMENTS.get(token.text or "") or token.text or "").replace("_", " ") for token in sentence]
    for token, usage in zip(sentence, Usage.from_each_token(tokens), strict=True):
        lemma, sense, sense_number = token.get("lemma"), token.get("lexsn"), token.get("wnsn")
        if not lemma or not sense:
            continue
        ledger.read += 1
        if token.get("pn"):
            ledger.drop("names tagged only as a person, group or place")
        elif ";" in sense or sense_number == "0" or usage is None:
            ledger.drop("with several senses, or one that WordNet 3.0 lacks")
        else:
            checked_usage = check_published_usage(
                Usage(usage.text, usage.start, usage.end, lemma.replace("_", " ")), ledger, "en"
            )
            yield AnnotatedUsage(checked_usage, _POS_BY_SYNSET_TYPE.get(sense[0]), label=f"{lemma}%{sense}")
