"""Immutable record types shared by all packages."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal

from lexsem.errors import InputError
from lexsem.usage import Usage as Usage

if TYPE_CHECKING:
    import numpy as np

type Split = Literal["train", "validation", "test"]
SPLITS: tuple[Split, ...] = ("train", "validation", "test")
BLANK = "_____"


@dataclass(frozen=True, slots=True)
class AnnotatedUsage:
    """A usage with optional annotations, such as its part of speech, lexical substitutes and label."""

    usage: Usage
    pos: str | None = None
    substitutes: tuple[str, ...] = ()
    label: str | None = None
    split: Split | None = None
    weights: tuple[float, ...] = ()  # the number of annotators who gave each substitute
    id: str | None = None
    group: str | None = None  # such as a period

    @property
    def gold(self) -> dict[str, float]:
        """The weight of each substitute, which is 1 if the data has no weights."""
        return dict(zip(self.substitutes, self.weights or [1.0] * len(self.substitutes), strict=True))


@dataclass(frozen=True, slots=True)
class Pool:
    """Usages of one word. `kind` is the sampling method, or the word's polysemy band."""

    word: str
    pos: str | None
    kind: str
    usages: tuple[Usage, ...]


@dataclass(frozen=True, slots=True)
class Scale:
    """Words ordered by increasing intensity.

    Attributes:
        levels: The words of each intensity level, which are tied.
        set: The name of the data set that the scale belongs to.
        contexts: Usages whose target can be replaced by any of the words.
        senses: The sense number of each word, if the data has it.
        ids: The ids of the source table rows.
    """

    levels: tuple[tuple[str, ...], ...]
    set: str | None
    contexts: tuple[Usage, ...] = ()
    senses: tuple[int | None, ...] = ()
    ids: tuple[str, ...] = field(default=(), compare=False, repr=False)

    def __str__(self) -> str:
        return " < ".join(map(" = ".join, self.levels))

    @property
    def words(self) -> list[str]:
        return [word for level in self.levels for word in level]

    @property
    def ranks(self) -> list[int]:
        """The level index of each of `words`."""
        return [rank for rank, level in enumerate(self.levels) for _ in level]

    @property
    def ends(self) -> tuple[str, str]:
        """The first word of the lowest level and of the highest level."""
        return self.levels[0][0], self.levels[-1][0]


@dataclass(frozen=True, slots=True)
class Entry:
    """One sense of a dictionary. An example is a `Usage` if the source marks the word, and otherwise plain text."""

    word: str
    gloss: str
    examples: tuple[str | Usage, ...] = ()
    pos: str | None = None
    split: Split | None = None
    id: str | None = None


@dataclass(frozen=True, slots=True)
class EntrySample:
    """Senses sampled from a dictionary: one per word, or any number if `paraphrases` is set."""

    entries: Sequence[Entry]
    paraphrases: bool


@dataclass(frozen=True, slots=True)
class Parse:
    """A parse tree's nodes in preorder, including the words. `height` is the node count of its longest branch."""

    labels: tuple[str, ...]
    children: tuple[tuple[int, ...], ...]
    height: int


@dataclass(frozen=True, slots=True)
class DefinedUsage:
    """A training example of a definition model: a usage, or the headword without context, and its gloss."""

    usage: Usage
    gloss: str
    pos: str | None = None
    split: Split | None = None
    id: str | None = field(default=None, repr=False)  # Omitted from repr, which orders items for shuffling.

    @property
    def headword(self) -> str:
        return self.usage.headword


@dataclass(frozen=True, slots=True, eq=False)
class EmbeddedGloss:
    """A gloss and its word's vectors by kind, as in CoDWoE.

    The task's files omit the word, and its test files also omit either the gloss or the vectors.
    """

    id: str
    gloss: str | None
    vectors: Mapping[str, np.ndarray]
    word: str | None = None
    pos: str | None = None
    split: Split | None = None

    @property
    def headword(self) -> str:
        return self.word or self.id


@dataclass(frozen=True, slots=True)
class Text:
    """Running text, which may not fit in memory. `sentences` is in text order and can be iterated only once."""

    name: str
    sentences: Iterable[str]


@dataclass(frozen=True, slots=True)
class UsagePair:
    """Two usages and a judgment of their similarity.

    Attributes:
        label: A graded similarity, or a class such as 1 for the same sense and 0 for different senses.
        modifier: An adjective that the second text adds to its target.
        fold: The cross-validation fold.
        kind: The type of difference between the texts.
        ratings: The name and the judgment of each annotator.
    """

    first: Usage
    second: Usage
    label: float
    id: str | None = None
    split: Split | None = None
    modifier: Usage | None = None
    fold: int | None = None
    kind: str | None = None
    ratings: tuple[tuple[str, float], ...] = ()
    groups: tuple[str | None, str | None] = field(default=(None, None), repr=False)  # such as the usages' periods

    @property
    def word(self) -> str:
        """The first target's headword, with its part of speech if `id` starts with both, as in `coach.n 3 7`."""
        key, headword = (self.id or "").partition(" ")[0], self.first.headword
        return key if key.startswith((f"{headword}.", f"{headword}_")) and key[-1].isalpha() else headword

    def shown(self) -> dict[str, str | None]:
        """Returns the pair as a table row, with the column names that `data=pairs` reads."""
        first, second = (
            usage.to_marked_text() if usage.has_context else usage.text for usage in (self.first, self.second)
        )
        modifier = {"modifier": self.modifier.word} if self.modifier else {}
        return {"id": self.id, "text1": first, "text2": second, **modifier}


@dataclass(frozen=True, slots=True)
class Analogy:
    """An analogy question: `a` is to `b` as `c` is to any of `answers`."""

    a: str
    b: str
    c: str
    answers: tuple[str, ...]
    relation: str


@dataclass(frozen=True, slots=True)
class Choice:
    """A choice between two words for the `BLANK` in each of `contexts`. `kind` is how the pair was selected."""

    target: str
    distractor: str
    kind: str
    contexts: tuple[str, ...] = ()
    id: str | None = field(default=None, compare=False, repr=False)


@dataclass(frozen=True, slots=True)
class Answer:
    """A human answer to `choice`: `correct` and the response time in `seconds`, or a confidence `rating`."""

    choice: Choice
    correct: bool | None = None
    seconds: float | None = None
    rating: float | None = None
    source: str | None = None


def require_record_type(records: Sequence[object], record_type: type) -> None:
    """Raises `InputError` if the first of `records` is not an instance of `record_type`."""
    if records and not isinstance(records[0], record_type):
        raise InputError(
            f"This experiment reads {record_type.__name__} records, "
            f"but the data has {type(records[0]).__name__} records. Select another data set with data=NAME."
        )
