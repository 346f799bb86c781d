"""Artificial languages, whose meanings are vectors of five binary concepts (Mickus 2022, 3.2.1)."""

import random
from itertools import product
from typing import Annotated, Literal, NamedTuple

from annotated_types import Interval

from lexsem.bounds import Seed
from lexsem.corpora.corpus import Corpus
from lexsem.corpora.ledger import Ledger
from lexsem.errors import InputError, validate_choice

CONCEPT_COUNT = 5
MAX_RUN_COUNT = 10_000
MEANINGS = list(product((0, 1), repeat=CONCEPT_COUNT))

type Meaning = tuple[int, ...]
type Messages = list[tuple[Meaning, tuple[object, ...]]]
type SymbolOrder = Literal["per_meaning", "fixed"]


class Factors(NamedTuple):
    """The levels of the factors that define a language.

    Attributes:
        holisticity: The number of leading concepts that a single symbol expresses jointly.
        synonyms: The number of symbols for each value of a concept.
        ungrounded: The number of symbols without meaning. Each occurs once in every message.
        paraphrases: The number of messages sampled for each meaning.
    """

    holisticity: int
    synonyms: int
    ungrounded: int
    paraphrases: int


FACTOR_LEVELS = {
    "holisticity": range(1, 6),
    "synonyms": range(1, 4),
    "ungrounded": range(4),
    "paraphrases": range(1, 4),
}
_MESSAGE_LENGTHS_BY_BASELINE = {
    "random_fixed": range(CONCEPT_COUNT, CONCEPT_COUNT + 1),
    "random_varied": range(1, 2 * CONCEPT_COUNT + 1),
}


class ArtificialLanguage(NamedTuple):
    """One generated language.

    Attributes:
        setting: Its factor levels, or the name of a random baseline.
        run: Its index among the languages with the same `setting`.
        messages: Pairs of a meaning and a sequence of symbols.
    """

    setting: Factors | str
    run: int
    messages: Messages


class ArtificialLanguages(Corpus[ArtificialLanguage]):
    """A corpus of generated languages, for each random baseline and each combination of factor levels.

    Combinations that have paraphrases but no synonyms are excluded.

    Args:
        runs: The number of languages for each baseline or combination.
        seed: The seed of the generator.
        symbol_order: `per_meaning` gives each meaning a random order of symbols, which all its paraphrases use, as the
            generator released with the thesis does. `fixed` is the single order that the thesis's text describes.
    """

    title = "Artificial languages"

    def __init__(
        self,
        runs: Annotated[int, Interval(ge=1, le=MAX_RUN_COUNT)] = 50,
        seed: Seed = 0,
        symbol_order: SymbolOrder = "per_meaning",
    ) -> None:
        if not 1 <= runs <= MAX_RUN_COUNT:
            raise InputError(f"data.runs must be from 1 to {MAX_RUN_COUNT:,}, but it is {runs}.")
        self.runs, self.seed = runs, seed
        self.symbol_order: SymbolOrder = validate_choice("data.symbol_order", symbol_order, SymbolOrder)
        self.language, self.ledger = None, Ledger()

    def read(self) -> list[ArtificialLanguage]:
        """Generates the languages. Every call returns the same ones."""
        rng, run_indices = random.Random(self.seed), range(self.runs)
        # This is the grid of the generator released with the thesis. The standard errors of its Table 3.1 confirm it.
        grid = [
            factors
            for factors in map(Factors._make, product(*FACTOR_LEVELS.values()))
            if factors.synonyms > 1 or factors.paraphrases == 1
        ]
        languages = [
            ArtificialLanguage(factors, run, generate_messages(factors, rng, self.symbol_order))
            for factors in grid
            for run in run_indices
        ]
        for baseline, lengths in _MESSAGE_LENGTHS_BY_BASELINE.items():
            languages += [
                ArtificialLanguage(baseline, run, _generate_random_messages(lengths, rng)) for run in run_indices
            ]
        self.ledger = Ledger(len(languages))
        return languages


def generate_messages(factors: Factors, rng: random.Random, symbol_order: SymbolOrder = "per_meaning") -> Messages:
    """Returns the distinct pairs of a meaning and a message in one language.

    Args:
        factors: The levels that define the language.
        rng: The source of all random choices.
        symbol_order: See `ArtificialLanguages`.
    """
    messages: Messages = []
    for meaning in MEANINGS:
        values = list(enumerate([meaning[: factors.holisticity], *meaning[factors.holisticity :]]))
        if symbol_order == "per_meaning":
            rng.shuffle(values)
        for _ in range(factors.paraphrases):
            message: list[object] = [(index, value, rng.randrange(factors.synonyms)) for index, value in values]
            for symbol in range(factors.ungrounded):
                message.insert(rng.randint(0, len(message)), symbol)
            messages.append((meaning, tuple(message)))
    return list(dict.fromkeys(messages))


def _generate_random_messages(lengths: range, rng: random.Random) -> Messages:
    """Returns messages that are unrelated to their meanings, over as many symbols as a compositional language has."""
    return [(meaning, tuple(rng.choices(range(2 * CONCEPT_COUNT), k=rng.choice(lengths)))) for meaning in MEANINGS]
