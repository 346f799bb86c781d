"""The splits of a definition benchmark, whose test rows are all kept and may share headwords with training."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, override

from annotated_types import Ge, Lt

from lexsem.checkpoints.digests import LeakKey
from lexsem.corpora.ledger import Ledger
from lexsem.records import SPLITS, DefinedUsage, Entry, Split, Usage
from lexsem.splits.assignment import hash_to_unit_interval, make_split_assigner
from lexsem.splits.defined_usages import get_example_text, make_defined_usages
from lexsem.splits.definitions import DefinitionSplitConfig, DefinitionSplits
from lexsem.splits.leaks import get_leak_keys, normalize_text, remove_leaks


class BenchmarkSplits(DefinitionSplits):
    """Splits that may share headwords, but no gloss and no example. Each validation or test row is one item."""

    def __init__(
        self, entries: Sequence[Entry], ledger: Ledger | None, language: str | None, config: BenchmarkSplitConfig
    ) -> None:
        self._train_on_validation = config.train_on_validation
        super().__init__(entries, ledger, language, config)

    @override
    def get_leak_keys(self, item: DefinedUsage) -> list[LeakKey]:
        return _build_keys(item.gloss, [item.usage] if item.usage.has_context else [])

    @override
    def get_digest_keys(self, item: DefinedUsage) -> list[LeakKey]:
        # With the headword, since a test of the checkpoint on a dictionary that is split by headword needs it.
        return get_leak_keys(item) + self.get_leak_keys(item)

    @override
    def _assign_items(self, entries: Sequence[Entry], config: DefinitionSplitConfig) -> dict[Split, list[DefinedUsage]]:
        rows, ledger, language = self._assign_entries(entries, config), self.ledger, self.language
        if not self.keeps_overlap:
            # Entries are filtered, not items, so that a sense is dropped even for an example that gives no item.
            reason = "validation items with the {kind} of a test item"
            rows["validation"] = remove_leaks(rows["validation"], rows["test"], ledger, _get_entry_keys, reason=reason)
            training_rows = remove_leaks(rows["train"], rows["validation"] + rows["test"], ledger, _get_entry_keys)
            self._all_training_items_leaked = bool(rows["train"]) and not training_rows
            rows["train"] = training_rows
        training_items = make_defined_usages(
            rows.pop("train"), ledger, language, config.examples_per_sense, config.require_example, prefix_headword=True
        )
        items: dict[Split, list[DefinedUsage]] = {"train": list(training_items)}
        for split, split_rows in rows.items():
            # One call for each row keeps repeated rows, which the benchmark counts.
            items[split] = [
                item
                for row in split_rows
                for item in make_defined_usages([row], ledger, language, prefix_headword=True)
            ]
        return items

    def _assign_entries(self, entries: Sequence[Entry], config: DefinitionSplitConfig) -> dict[Split, list[Entry]]:
        assign_split = make_split_assigner(config.fractions, config.split_seed, {entry.split for entry in entries})
        rows: dict[Split, list[Entry]] = {split: [] for split in SPLITS}
        for entry in entries:
            split = assign_split(entry.word, entry.split)
            # The hash is that of the gloss, so the rows that share one stay in one split.
            if split == "validation" and (
                hash_to_unit_interval(normalize_text(entry.gloss), config.split_seed) < self._train_on_validation
            ):
                self.ledger.note("validation rows moved to the training split")
                split = "train"
            rows[split].append(entry)
        return rows


@dataclass(frozen=True, kw_only=True)
class BenchmarkSplitConfig(DefinitionSplitConfig):
    """The settings that split a benchmark. `examples_per_sense` and `require_example` apply only to training rows.

    Attributes:
        train_on_validation: The fraction of the validation split that is moved to the training split.
    """

    train_on_validation: Annotated[float, Ge(0), Lt(1)] = 0.0

    def split_records(
        self, records: Sequence[Entry], ledger: Ledger | None = None, language: str | None = None
    ) -> BenchmarkSplits:
        return BenchmarkSplits(records, ledger, language, self)


def _get_entry_keys(entry: Entry) -> list[LeakKey]:
    return _build_keys(entry.gloss, entry.examples)


def _build_keys(gloss: str, examples: Sequence[str | Usage]) -> list[LeakKey]:
    texts = (get_example_text(example) if isinstance(example, Usage) else example for example in examples)
    return [("gloss", normalize_text(gloss)), *(("example", normalize_text(text)) for text in texts)]
