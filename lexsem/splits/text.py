"""Splits of running text of any size: training sentences on disk in shuffled shards, and held-out ones in memory."""

import heapq
import random
import tempfile
from abc import ABC, abstractmethod
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from itertools import accumulate, chain
from pathlib import Path

from lexsem.bounds import NonNegativeFloat, NonNegativeInt
from lexsem.corpora.ledger import Ledger
from lexsem.corpora.wordforms import WORD
from lexsem.errors import InputError
from lexsem.records import Split, Text, require_record_type
from lexsem.runtime.storage import get_cache_directory
from lexsem.splits.assignment import hash_to_unit_interval, require_rows
from lexsem.splits.base import SplitConfig, Splits

_SHARD_COUNT = 64
_HELD_OUT_SPLITS: tuple[Split, ...] = ("validation", "test")
# In characters. A sample of longer sentences has fewer of them, which bounds the memory of a test.
_MAX_MEAN_SENTENCE_LENGTH = 150


class StreamedSplits(Splits[str], ABC):
    """Splits of strings whose training data is a stream that differs in each epoch."""

    @abstractmethod
    def iterate_training_texts(self, epoch: int = 0) -> Iterator[str]:
        """Yields the training strings of `epoch`, in an order that depends only on `epoch` and `seed`."""


class TextSplits(StreamedSplits):
    """Sentences, each assigned to a split by a hash of its text, so that duplicates are in the same split.

    `items` has a sample of distinct validation sentences and one of test sentences. It has no training split.

    Attributes:
        directory: A temporary directory with the shards. It is deleted when these splits are garbage-collected.
        training_sentence_count: The number of training sentences, including duplicates.
    """

    def __init__(
        self, texts: Sequence[Text], ledger: Ledger | None, language: str | None, config: TextSplitConfig
    ) -> None:
        super().__init__(ledger, language, config.seed)
        require_record_type(texts, Text)
        self._temporary_directory = tempfile.TemporaryDirectory(dir=get_cache_directory("text"))
        self.directory = Path(self._temporary_directory.name)
        sentence_counts = self._write_shards(chain.from_iterable(text.sentences for text in texts), config)
        self.training_sentence_count = sentence_counts["train"]
        for split in _HELD_OUT_SPLITS:
            self.items[split] = self._sample_held_out_sentences(split, config.most_held_out)
            dropped_count = sentence_counts[split] - len(self.items[split])
            self.ledger.drop("held-out sentences repeated or beyond the sample", dropped_count)
        require_rows({"train": range(self.training_sentence_count), **self.items}, False)

    def __getitem__(self, split: Split) -> list[str]:
        if split == "train":
            raise InputError("The training text is streamed, and cannot be tested on. Use validation or test.")
        return self.items[split]

    def iterate_training_texts(self, epoch: int = 0) -> Iterator[str]:
        """Yields the training sentences shard by shard. Each shard is a random sample of the whole corpus."""
        for shard_index in random.Random(f"{self.seed} {epoch}").sample(range(_SHARD_COUNT), _SHARD_COUNT):
            yield from self._read_shard(shard_index)

    def iterate_training_items(self) -> Iterator[str]:
        return self.iterate_training_texts()

    def count_words(self, lowercase: bool = True) -> Counter[str]:
        """Returns the frequency of each word of `split_sentence` in the training sentences."""
        sentences = self.iterate_training_texts()
        return Counter(chain.from_iterable(split_sentence(sentence, lowercase) for sentence in sentences))

    def _write_shards(self, sentences: Iterator[str], config: TextSplitConfig) -> Counter[str]:
        """Writes the training shards and one shard for each held-out split, and returns the size of each split."""
        sentence_counts: Counter[str] = Counter()
        train_fraction, validation_fraction, _ = (fraction / sum(config.fractions) for fraction in config.fractions)
        with ExitStack() as stack:
            files = {
                name: stack.enter_context((self.directory / str(name)).open("w", encoding="utf-8"))
                for name in [*range(_SHARD_COUNT), *_HELD_OUT_SPLITS]
            }
            for sentence in sentences:
                position = hash_to_unit_interval(sentence, config.split_seed)
                if position < train_fraction:
                    split = "train"
                else:
                    split = "validation" if position < train_fraction + validation_fraction else "test"
                if config.limit and sentence_counts[split] >= config.limit:
                    self.ledger.drop("beyond datamodule.limit")
                    continue
                sentence_counts[split] += 1
                shard_name = int(position / train_fraction * _SHARD_COUNT) if split == "train" else split
                files[shard_name].write(sentence + "\n")
        return sentence_counts

    def _read_shard(self, name: int | str) -> Iterator[str]:
        with (self.directory / str(name)).open(encoding="utf-8") as file:
            yield from (line.removesuffix("\n") for line in file)

    def _sample_held_out_sentences(self, split: Split, max_count: int) -> list[str]:
        sample = heapq.nsmallest(max_count, self._read_shard(split), key=lambda text: hash_to_unit_interval(text, -1))
        distinct_sentences = list(dict.fromkeys(sample))
        cumulative_lengths = list(accumulate(map(len, distinct_sentences)))
        count = bisect_left(cumulative_lengths, max_count * _MAX_MEAN_SENTENCE_LENGTH) + 1
        # Another spelling of a sentence has another hash, and may be in the training split.
        return [
            sentence
            for sentence in distinct_sentences[:count]
            if self.get_leak_keys(sentence)[0] not in self.training_digests
        ]


@dataclass(frozen=True, kw_only=True)
class TextSplitConfig(SplitConfig[TextSplits]):
    """The settings that split running text. `limit` keeps the first sentences of each split.

    Attributes:
        most_held_out: The maximum number of validation sentences, and of test sentences.
    """

    fractions: Sequence[NonNegativeFloat] = (0.96, 0.02, 0.02)
    most_held_out: NonNegativeInt = 2000

    def split_records(
        self, records: Sequence[Text], ledger: Ledger | None = None, language: str | None = None
    ) -> TextSplits:
        return TextSplits(records, ledger, language, self)


def split_sentence(sentence: str, lowercase: bool = True) -> list[str]:
    """Returns the words of `sentence`, tokenized as by the static encoders."""
    return WORD.findall(sentence.lower() if lowercase else sentence)
