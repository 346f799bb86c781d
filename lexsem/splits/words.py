"""Splits of the distinct words of a text, with synthetic words as additional training data."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Annotated

import numpy as np
from annotated_types import Interval

from lexsem.bounds import PositiveInt
from lexsem.checkpoints.digests import LeakKey
from lexsem.corpora.ledger import Ledger
from lexsem.corpora.wordforms import normalize_word
from lexsem.errors import InputError
from lexsem.records import SPLITS, Split, Text, require_record_type
from lexsem.splits.assignment import assign_split, sort_and_subsample
from lexsem.splits.base import SplitConfig
from lexsem.splits.text import StreamedSplits, split_sentence

_DRAWS_PER_SYNTHETIC_WORD = 6


class WordSplits(StreamedSplits):
    """The distinct words of a text.

    Attributes:
        config: The settings that selected the words.
        alphabet: The sorted characters of the training words.
    """

    def __init__(
        self, texts: Sequence[Text], ledger: Ledger | None, language: str | None, config: WordSplitConfig
    ) -> None:
        super().__init__(ledger, language, config.seed)
        require_record_type(texts, Text)
        self.config = config
        sentences = (sentence for text in texts for sentence in text.sentences)
        words = {word for sentence in sentences for word in split_sentence(sentence, config.lowercase)}
        words_by_split: dict[Split, list[str]] = {split: [] for split in SPLITS}
        for word in sorted(words):
            if len(word) <= config.longest:
                words_by_split[assign_split(word, config.fractions, config.split_seed)].append(word)
            else:
                self.ledger.note(f"distinct words over {config.longest} characters left out")
        # A separate ledger, since `self.ledger` counts dropped sentences and not words.
        self.items = sort_and_subsample(words_by_split, str, config.limit, config.split_seed, Ledger())
        self.ledger.note("distinct words used", sum(map(len, self.items.values())))
        self.alphabet = "".join(sorted(set("".join(self.items["train"]))))

    def get_leak_keys(self, item: str) -> Sequence[LeakKey]:
        return [("word", normalize_word(item))]

    def iterate_training_texts(self, epoch: int = 0) -> Iterator[str]:
        """Yields each training word once, followed by a random number of synthetic words that are not held out."""
        words, rng = self.items["train"], np.random.default_rng([self.seed, epoch])
        held_out_words = {*self.items["validation"], *self.items["test"]}
        for index in rng.permutation(len(words)):
            yield words[index]
            synthetic_count = rng.geometric(1 - self.config.invented) - 1
            synthetic_words = map(
                self._synthesize_word, rng.random((synthetic_count, _DRAWS_PER_SYNTHETIC_WORD)).tolist()
            )
            yield from (word for word in synthetic_words if word not in held_out_words)

    def _synthesize_word(self, draws: Sequence[float]) -> str:
        """Joins a prefix and a suffix of two training words, and replaces one character. `draws` are in [0, 1)."""
        first_draw, second_draw, prefix_draw, suffix_draw, index_draw, character_draw = draws
        words = self.items["train"]
        first, second = words[int(first_draw * len(words))], words[int(second_draw * len(words))]
        word = first[: 1 + int(prefix_draw**0.5 * len(first))] + second[int(suffix_draw * (len(second) + 1)) :]
        index = int(index_draw * len(word))
        return word[:index] + self.alphabet[int(character_draw * len(self.alphabet))] + word[index + 1 :]


@dataclass(frozen=True, kw_only=True)
class WordSplitConfig(SplitConfig[WordSplits]):
    """The settings that split the distinct words of a text.

    Attributes:
        lowercase: Whether words are converted to lower case.
        longest: The maximum number of characters in a word. Longer words are omitted.
        invented: The expected fraction of synthetic words in training. A corpus has too few words, especially long or
            unusual ones, to train a network to copy arbitrary words.
    """

    lowercase: bool = True
    longest: PositiveInt = 48
    invented: Annotated[float, Interval(ge=0, lt=1)] = 0.75

    def __post_init__(self) -> None:
        super().__post_init__()
        if not 0 <= self.invented < 1:
            raise InputError(f"datamodule.invented is {self.invented}: it must be at least 0 and below 1.")

    def split_records(
        self, records: Sequence[Text], ledger: Ledger | None = None, language: str | None = None
    ) -> WordSplits:
        return WordSplits(records, ledger, language, self)
