"""Dictionary entries as usages with their glosses, split by headword."""

from collections.abc import Sequence
from dataclasses import dataclass

from lexsem.bounds import NonNegativeInt
from lexsem.corpora.ledger import Ledger
from lexsem.records import DefinedUsage, Entry, Split, require_record_type
from lexsem.splits.assignment import sort_and_subsample, split_by_headword
from lexsem.splits.base import SplitConfig, Splits
from lexsem.splits.defined_usages import make_defined_usages
from lexsem.splits.leaks import find_formulas, normalize_text


class DefinitionSplits(Splits[DefinedUsage]):
    """The items of a definition model. No headword is in two splits, unless `official_splits` is set."""

    def __init__(
        self, entries: Sequence[Entry], ledger: Ledger | None, language: str | None, config: DefinitionSplitConfig
    ) -> None:
        super().__init__(ledger, language, config.seed, config.shared_glosses or config.official_splits)
        require_record_type(entries, Entry)
        ledger, split_seed = self.ledger, config.split_seed
        items = self._assign_items(entries, config)
        self._held_out_glosses = {normalize_text(item.gloss) for item in items["validation"] + items["test"]}
        held_out: dict[Split, list[DefinedUsage]] = {"validation": items["validation"], "test": items["test"]}
        items |= sort_and_subsample(held_out, _get_sort_key, config.most_held_out, split_seed, ledger, "most_held_out")
        self.items = sort_and_subsample(items, _get_sort_key, config.limit, split_seed, ledger)

    def get_hint_items(self) -> list[DefinedUsage]:
        """Returns the training items that a model's input may quote: those whose gloss no held-out word has."""
        return [item for item in self["train"] if normalize_text(item.gloss) not in self._held_out_glosses]

    def _assign_items(self, entries: Sequence[Entry], config: DefinitionSplitConfig) -> dict[Split, list[DefinedUsage]]:
        """Returns the items of each split, in the order of `entries` and without leaks."""
        usages = make_defined_usages(
            entries, self.ledger, self.language, config.examples_per_sense, config.require_example
        )
        items = split_by_headword(
            list(usages), config.fractions, config.split_seed, self.ledger, config.official_splits
        )
        self.formulas = find_formulas(items["train"])
        return self._remove_leaks(items)


@dataclass(frozen=True, kw_only=True)
class DefinitionSplitConfig(SplitConfig[DefinitionSplits]):
    """The settings that split a dictionary.

    Attributes:
        examples_per_sense: The maximum number of a sense's examples that each become an item.
        require_example: Whether senses without a usable example are dropped.
        most_held_out: The size of a random sample of the validation split, and of the test split. None keeps all.
        shared_glosses: Whether training items that have a held-out word's gloss are kept.
        official_splits: Whether declared splits are kept unchanged, with any overlap.
    """

    examples_per_sense: NonNegativeInt = 1
    require_example: bool = False
    most_held_out: NonNegativeInt | None = None
    shared_glosses: bool = False
    official_splits: bool = False

    def split_records(
        self, records: Sequence[Entry], ledger: Ledger | None = None, language: str | None = None
    ) -> DefinitionSplits:
        return DefinitionSplits(records, ledger, language, self)


def _get_sort_key(item: DefinedUsage) -> tuple[str, str, str, int]:
    return item.usage.headword, item.gloss, item.usage.text, item.usage.start
