"""What a trained model can do. Evaluators, studies and commands depend on these protocols, never on a model's class."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple, Protocol, runtime_checkable

import numpy as np

from lexsem.records import Usage, UsagePair

if TYPE_CHECKING:
    from lexsem.encoders.base import BaseEncoder


class Match(NamedTuple):
    """A word that a reverse dictionary found. A higher `score` is a better match."""

    word: str
    score: float


class Comparison(NamedTuple):
    """The class of a pair, and a `score` that rises with the evidence for class 1, the same sense."""

    label: int
    score: float


@runtime_checkable
class DefinitionGenerator(Protocol):
    """Writes glosses of words in the language with the code `language`, which is None if it is unknown."""

    language: str | None

    def define(self, usages: Sequence[Usage | str]) -> list[str]:
        """Returns a gloss for each usage, or for each word that is given without context."""


@runtime_checkable
class VectorDefinitionGenerator(Protocol):
    """Writes glosses of vectors. `dimensions` has the size of each kind of vector that it reads."""

    dimensions: dict[str, int]

    def define(self, vectors: np.ndarray | Mapping[str, np.ndarray]) -> list[str]:
        """Returns a gloss for each row. Kinds are given by name, or concatenated in the order of `dimensions`."""


@runtime_checkable
class SenseScorer(Protocol):
    """Scores how well glosses describe a word in context."""

    def score_senses(self, usages: Sequence[Usage], glosses: Sequence[Sequence[str]]) -> list[np.ndarray]:
        """Returns, for each usage, one score for each of its candidate `glosses`. A higher score is a better fit."""


@runtime_checkable
class ReverseLookup(Protocol):
    """Finds words from descriptions of their meaning."""

    def lookup(self, descriptions: Sequence[str], k: int = 10) -> list[list[Match]]:
        """Returns the `k` best words for each description, best first."""


@runtime_checkable
class PairScorer(Protocol):
    """Classifies pairs of usages, for example by whether they have the same sense."""

    def compare(self, pairs: Sequence[UsagePair | tuple[Usage, ...]]) -> list[Comparison]:
        """Returns a comparison for each pair."""


@runtime_checkable
class UsageClassifier(Protocol):
    """Labels usages from the vectors of a frozen encoder, with one classifier for each view of those vectors."""

    def classify(self, encoder: BaseEncoder, usages: Sequence[Usage]) -> Mapping[str, Sequence[str]]:
        """Returns, by view name, each usage's label, which is empty if it has no vector or its lemma no classes."""

    def get_best_view(self) -> str:
        """Returns the name of the view that scored best on validation data."""


class Candidate(NamedTuple):
    """A draft gloss. `confidence` is from 0 to 1, and is comparable between the items of one model."""

    gloss: str
    confidence: float


@runtime_checkable
class CandidateGenerator(Protocol):
    """Drafts several glosses for a sense, from one or several of its usages."""

    def generate_candidates(
        self, groups: Sequence[Sequence[Usage | str] | Usage | str], k: int = 3
    ) -> list[list[Candidate]]:
        """Returns up to `k` distinct glosses for each group of usages, most confident first."""


@runtime_checkable
class ReplyCounter(Protocol):
    """Counts the replies that it has received from a server."""

    def get_reply_counts(self) -> dict[str, int]:
        """Returns the counts since the model was built, by their keys in `metrics.json`."""
