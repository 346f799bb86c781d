"""A random sample of the sentences of a corpus of any size, for studies of token vectors."""

import heapq
from collections.abc import Sequence

from lexsem.bounds import PositiveInt, Seed
from lexsem.corpora.ledger import Ledger
from lexsem.errors import InputError
from lexsem.records import Text, require_record_type
from lexsem.runtime.batching import iterate_chunks
from lexsem.splits.assignment import hash_to_unit_interval


class SentenceSample:
    """Sentences in random order, sampled in one pass over the corpus.

    Args:
        texts: The corpus.
        ledger: Counts the sentences outside the sample.
        language: The language code of the corpus.
        sentences: The sample size, rounded down to whole groups but at least one. None keeps all sentences.
        paired: Whether each group has two consecutive sentences instead of one.
        split_seed: Selects the sample.
        seed: Seeds a study's random controls, and does not change the sample.

    Attributes:
        groups: The sampled sentences, in lists of one or two.
    """

    def __init__(
        self,
        texts: Sequence[Text],
        ledger: Ledger | None = None,
        language: str | None = None,
        sentences: PositiveInt | None = 2000,
        paired: bool = False,
        split_seed: Seed = 0,
        seed: Seed = 0,
    ) -> None:
        require_record_type(texts, Text)
        self.ledger, self.language = ledger or Ledger(), language
        self.split_seed, self.seed = split_seed, seed
        group_size, sentence_count = 2 if paired else 1, 0

        def compute_sort_key(group: list[str]) -> float:
            """Returns a pseudo-random key, which sorts an incomplete group last."""
            nonlocal sentence_count
            sentence_count += len(group)
            return hash_to_unit_interval(f"{sentence_count} {group}", split_seed) + (len(group) < group_size)

        groups = (group for text in texts for group in iterate_chunks(text.sentences, group_size))
        if sentences is None:
            sampled_groups = sorted(groups, key=compute_sort_key)
        else:
            sampled_groups = heapq.nsmallest(sentences // group_size or 1, groups, key=compute_sort_key)
        self.groups = [group for group in sampled_groups if len(group) == group_size]
        self.ledger.drop("sentences outside the sample", sentence_count - group_size * len(self.groups))
        if not self.groups:
            raise InputError(f"The text has {sentence_count} sentences, which is too few. Put one on each line.")
