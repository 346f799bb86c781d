"""Labelled pairs of usages, split by lemma or by fold."""

from collections.abc import Sequence
from dataclasses import dataclass

from lexsem.corpora.ledger import Ledger
from lexsem.errors import InputError
from lexsem.records import UsagePair, require_record_type
from lexsem.splits.assignment import sort_and_subsample, split_pairs
from lexsem.splits.base import SplitConfig, Splits


class PairSplits(Splits[UsagePair]):
    """Pairs whose labels are classes numbered from 0."""

    def __init__(
        self, pairs: Sequence[UsagePair], ledger: Ledger | None, language: str | None, config: PairSplitConfig
    ) -> None:
        super().__init__(ledger, language, config.seed, config.official_splits)
        require_record_type(pairs, UsagePair)
        if invalid_pair := next((pair for pair in pairs if pair.label < 0 or pair.label % 1), None):
            raise InputError(
                f"Fine-tuning needs classes numbered from 0, but the pair with {invalid_pair.first.to_marked_text()!r} "
                f"has the label {invalid_pair.label:g}. Convert ratings to 1 for the same sense and 0 for another."
            )
        items = self._remove_leaks(split_pairs(pairs, config.fractions, config.split_seed, language, config.fold))
        self.items = sort_and_subsample(items, repr, config.limit, config.split_seed, self.ledger)

    def count_classes(self) -> int:
        """Returns the number of classes, and raises `InputError` unless the training split has two or more, and all."""
        self.require_splits()
        labels = {int(pair.label) for pairs in self.items.values() for pair in pairs}
        training_labels = {int(pair.label) for pair in self["train"]}
        if len(labels) < 2 or training_labels != set(range(len(labels))):
            raise InputError(
                f"The training pairs have the labels {sorted(training_labels)}, and the data {sorted(labels)}. "
                "Number two or more classes from 0, and give each some training pairs."
            )
        return len(labels)


@dataclass(frozen=True, kw_only=True)
class PairSplitConfig(SplitConfig[PairSplits]):
    """The settings that split pairs.

    Attributes:
        fold: The fold that becomes the test split, if the data has folds. The other folds become the training split.
        official_splits: Whether training pairs that are also held out are kept.
    """

    fold: int | None = None
    official_splits: bool = False

    def split_records(
        self, records: Sequence[UsagePair], ledger: Ledger | None = None, language: str | None = None
    ) -> PairSplits:
        return PairSplits(records, ledger, language, self)
