"""Glosses with their words' vectors, which come from CoDWoE's files or from encoders that embed a dictionary."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from typing import cast

import numpy as np

from lexsem.corpora.ledger import Ledger
from lexsem.encoders.base import BaseEncoder
from lexsem.encoders.opening import open_encoder
from lexsem.errors import InputError
from lexsem.records import DefinedUsage, EmbeddedGloss, Entry, Split, Usage, require_record_type
from lexsem.splits.assignment import sort_and_subsample, split_by_headword
from lexsem.splits.base import SplitConfig, Splits
from lexsem.splits.defined_usages import make_defined_usages
from lexsem.splits.leaks import find_formulas


class GlossVectorSplits(Splits[EmbeddedGloss]):
    """Glosses with their words' vectors, split by headword.

    Of a dictionary, only the senses for which every encoder has a vector are split, so that the kinds are comparable.

    Attributes:
        senses: The word and gloss of every sense in the data, with or without a vector. With a `limit`, only those of
            the sampled headwords. Empty if the training data withholds its words.
        dimensions: The size of each selected kind of vector.
    """

    senses: list[tuple[str, str]]

    def __init__(
        self,
        records: Sequence[Entry] | Sequence[EmbeddedGloss],
        ledger: Ledger | None,
        language: str | None,
        config: GlossVectorSplitConfig,
    ) -> None:
        super().__init__(ledger, language, config.seed, config.shared_glosses or config.official_splits)
        if isinstance(records[0], EmbeddedGloss):
            self.items = self._split_senses(cast(Sequence[EmbeddedGloss], records), config)
        else:
            require_record_type(records, Entry)
            self.items = self._split_dictionary(cast(Sequence[Entry], records), config)
        if config.limit:
            sampled_headwords = {item.headword for items in self.items.values() for item in items}
            self.senses = [sense for sense in self.senses if sense[0] in sampled_headwords]
        self.dimensions = self._select_dimensions(config.vectors)

    def stack_vectors(self, items: Sequence[EmbeddedGloss]) -> np.ndarray:
        """Returns [items, dim], with the selected kinds concatenated in the order of `dimensions`."""
        return np.hstack([np.stack([item.vectors[kind] for item in items]) for kind in self.dimensions])

    def compute_word_vectors(self) -> tuple[list[str], np.ndarray]:
        """Returns the sorted words that have a vector, and [words, dim], the mean vector of each word's senses."""
        items_by_word = defaultdict(list)
        for item in chain.from_iterable(self.items.values()):
            if item.word and item.vectors:
                items_by_word[item.word].append(item)
        words = sorted(items_by_word)
        mean_vectors = [self.stack_vectors(items_by_word[word]).mean(axis=0, dtype=float) for word in words]
        return words, np.array(mean_vectors, np.float32).reshape(len(words), sum(self.dimensions.values()))

    def _split_dictionary(
        self, entries: Sequence[Entry], config: GlossVectorSplitConfig
    ) -> dict[Split, list[EmbeddedGloss]]:
        encoders = _open_encoders(config.encoders or {}, self.ledger)
        if not (config.in_context and any(encoder.reads_context for encoder in encoders.values())):
            entries = [replace(entry, examples=()) for entry in entries]
        usages = list(make_defined_usages(entries, self.ledger, self.language))
        splits = self._split_senses(usages, config, encoders.values())
        fitting_split = next((split for split, items in splits.items() if items), None)
        return {
            split: self._embed_items(items, split, encoders, config, fits_encoders=split == fitting_split)
            for split, items in splits.items()
        }

    def _split_senses[Sense: (DefinedUsage, EmbeddedGloss)](
        self, items: Sequence[Sense], config: GlossVectorSplitConfig, encoders: Collection[BaseEncoder] = ()
    ) -> dict[Split, list[Sense]]:
        """Splits the items for which all `encoders` have a vector, and sets `senses` and `formulas`."""
        if any(item.gloss is None and item.split != "test" for item in items):
            raise InputError(
                "The items have no glosses to train on. Set data.path to the release's directory, not to a test file."
            )
        glossed_items = [item for item in items if item.gloss != "" or item.split == "test"]
        self.ledger.drop("empty gloss", len(items) - len(glossed_items))
        self.senses = _list_senses(glossed_items)
        embeddable_items = [
            item for item in glossed_items if all(encoder.has_vector(item.headword) for encoder in encoders)
        ]
        self.ledger.drop("without a vector", len(glossed_items) - len(embeddable_items))
        splits = split_by_headword(
            embeddable_items, config.fractions, config.split_seed, self.ledger, config.official_splits
        )
        self.formulas = find_formulas(splits["train"])
        splits = self._remove_leaks(splits)
        return sort_and_subsample(splits, _get_sort_key, config.limit, config.split_seed, self.ledger)

    def _embed_items(
        self,
        items: list[DefinedUsage],
        split: Split,
        encoders: Mapping[str, BaseEncoder],
        config: GlossVectorSplitConfig,
        fits_encoders: bool,
    ) -> list[EmbeddedGloss]:
        """Returns the items for which no encoder gives NaN, with their vectors. An item without an id gets one."""
        vectors_by_kind = {}
        for kind, encoder in encoders.items():
            uses_context = config.in_context and encoder.reads_context
            usages = [item.usage if uses_context else Usage.whole(item.headword) for item in items]
            distinct_usages = list(dict.fromkeys(usages))
            if fits_encoders:
                encoder.fit(distinct_usages)
            distinct_vectors = encoder.embed(distinct_usages, config.layer if encoder.depth else 0)[:, 0]
            vector_by_usage = dict(zip(distinct_usages, distinct_vectors, strict=True))
            vectors_by_kind[kind] = [vector_by_usage[usage] for usage in usages]
        embedded_items: list[EmbeddedGloss] = []
        for index, item in enumerate(items):
            vectors = {kind: kind_vectors[index] for kind, kind_vectors in vectors_by_kind.items()}
            if not any(np.isnan(vector[0]) for vector in vectors.values()):
                item_id = item.id or f"{self.language or 'und'}.{split}.{len(embedded_items) + 1}"
                embedded_items.append(EmbeddedGloss(item_id, item.gloss, vectors, item.headword, item.pos, split))
        self.ledger.drop("without a vector", len(items) - len(embedded_items))
        return embedded_items

    def _select_dimensions(self, requested_kinds: str | Sequence[str] | None) -> dict[str, int]:
        """Returns the size of each requested kind, and checks it against the first item of each split."""
        first_items = {split: items[0] for split, items in self.items.items() if items}
        if not first_items:
            raise InputError(f"No item has a vector. {self.ledger.format_summary()}")
        dimensions = {kind: len(vector) for kind, vector in next(iter(first_items.values())).vectors.items()}
        kinds = [requested_kinds] if isinstance(requested_kinds, str) else requested_kinds or list(dimensions)
        if not kinds or not set(kinds) <= set(dimensions):
            raise InputError(
                f"datamodule.vectors is {requested_kinds}, but the data has: {', '.join(dimensions) or 'none'}."
            )
        for split, item in first_items.items():
            sizes_match = all(len(item.vectors.get(kind, ())) == dimensions[kind] for kind in kinds)
            if not sizes_match and (item.vectors or split != "test"):
                raise InputError(
                    f"The {split} items do not have the vectors {', '.join(kinds)} in the sizes of the training items."
                )
        return {kind: dimensions[kind] for kind in kinds}


@dataclass(frozen=True, kw_only=True)
class GlossVectorSplitConfig(SplitConfig[GlossVectorSplits]):
    """The settings that embed and split glosses.

    Attributes:
        vectors: The kind or kinds of vector to use. None selects all.
        encoders: For a dictionary, the encoder of each kind, or its name.
        layer: The encoders' layer.
        in_context: Whether a contextual encoder reads a sense's example, where it has one.
        shared_glosses: Whether training items that have a held-out word's gloss are kept.
        official_splits: Whether declared splits are kept unchanged, with any overlap.
    """

    vectors: str | Sequence[str] | None = None
    encoders: Mapping[str, BaseEncoder | str | None] | None = None
    layer: int = -1
    in_context: bool = False
    shared_glosses: bool = False
    official_splits: bool = False

    def split_records(
        self,
        records: Sequence[Entry] | Sequence[EmbeddedGloss],
        ledger: Ledger | None = None,
        language: str | None = None,
    ) -> GlossVectorSplits:
        return GlossVectorSplits(records, ledger, language, self)


def _open_encoders(sources: Mapping[str, BaseEncoder | str | None], ledger: Ledger) -> dict[str, BaseEncoder]:
    """Opens the encoders that are given by name, and records the checksums and skipped rows of all in `ledger`."""
    encoders = {
        kind: open_encoder(source) if isinstance(source, str) else source for kind, source in sources.items() if source
    }
    if not encoders:
        raise InputError("A dictionary has no vectors. Name an encoder, as in +datamodule.encoders.sgns=FILE.")
    for kind, encoder in encoders.items():
        if encoder.identity:
            ledger.checksums[f"vectors of {kind}"] = encoder.identity
        for reason, count in encoder.skipped_rows.items():
            ledger.note(f"skipped in the vector file of {kind}: {reason}", count)
    return encoders


def _list_senses(items: Sequence[DefinedUsage | EmbeddedGloss]) -> list[tuple[str, str]]:
    """Returns the sorted distinct words and glosses, or none if an item outside the test split withholds its word."""
    if not all(_has_word(item) for item in items if item.split != "test"):
        return []
    return sorted({(item.headword, item.gloss) for item in items if item.gloss and _has_word(item)})


def _has_word(item: DefinedUsage | EmbeddedGloss) -> bool:
    return isinstance(item, DefinedUsage) or bool(item.word)


def _get_sort_key(item: DefinedUsage | EmbeddedGloss) -> tuple[str, str, str]:
    return item.headword, item.gloss or "", item.usage.text if isinstance(item, DefinedUsage) else item.id
