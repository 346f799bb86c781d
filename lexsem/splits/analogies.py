"""Splits of running text with analogy questions, which test word2vec and fastText."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from lexsem.corpora.corpus import Corpus
from lexsem.corpora.ledger import Ledger
from lexsem.corpora.similarity.analogy_questions import read_analogy_questions
from lexsem.corpora.similarity.bats import read_bats, read_mats
from lexsem.records import Analogy, Split, Text
from lexsem.splits.assignment import hash_to_unit_interval
from lexsem.splits.text import TextSplitConfig, TextSplits

_MATS_LANGUAGES = ("de", "es", "fr", "it", "nl")


class AnalogySplits(TextSplits):
    """Sentences and analogy questions.

    Attributes:
        questions: The validation and test questions, about half each. Those with the same target pair are in one split.
    """

    def __init__(
        self, texts: Sequence[Text], ledger: Ledger | None, language: str | None, config: AnalogySplitConfig
    ) -> None:
        super().__init__(texts, ledger, language, config)
        self.questions: dict[Split, list[Analogy]] = {"validation": [], "test": []}
        if corpus := _find_analogy_corpus(config.analogies, language):
            for question in corpus.read():
                position = hash_to_unit_interval(f"{question.relation} {question.c}", config.split_seed)
                self.questions["validation" if position < 0.5 else "test"].append(question)
            self.ledger.add_sources(corpus.ledger)


@dataclass(frozen=True, kw_only=True)
class AnalogySplitConfig(TextSplitConfig):
    """The settings that split running text and analogy questions.

    Attributes:
        analogies: A file in word2vec's questions format, None for no questions, or `auto` for BATS or MATS if one of
            them covers the language.
    """

    analogies: str | None = "auto"

    def split_records(
        self, records: Sequence[Text], ledger: Ledger | None = None, language: str | None = None
    ) -> AnalogySplits:
        return AnalogySplits(records, ledger, language, self)


def _find_analogy_corpus(source: str | None, language: str | None) -> Corpus[Analogy] | None:
    if source != "auto":
        return Corpus(read_analogy_questions, path=source) if source else None
    if language == "en":
        return Corpus(read_bats, "bats")
    return Corpus(partial(read_mats, language=language), "mats") if language in _MATS_LANGUAGES else None
