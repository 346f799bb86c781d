"""The splits of probes: labelled tokens and their frozen features."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress
from typing import Annotated, Self, cast

import numpy as np
import torch
from annotated_types import Interval

from lexsem.bounds import PositiveInt
from lexsem.checkpoints.digests import LeakKey
from lexsem.corpora.ledger import Ledger
from lexsem.encoders.base import BaseEncoder
from lexsem.encoders.transformer.encoder import Encoder
from lexsem.errors import InputError, validate_choice
from lexsem.records import AnnotatedUsage, Split, Text, Usage, require_record_type
from lexsem.runtime.batching import split_by_group
from lexsem.splits.assignment import sort_and_subsample
from lexsem.splits.base import SplitConfig, Splits
from lexsem.splits.labelled_tokens import (
    LabelledToken,
    SplitUnit,
    TokensBySplit,
    remove_unambiguous_lemmas,
    split_labelled_usages,
    split_masked_subwords,
)
from lexsem.splits.leaks import get_leak_keys
from lexsem.splits.sentence_sample import SentenceSample
from lexsem.splits.views import Views


class ProbeSplits(Splits[LabelledToken]):
    """Labelled usages, or the masked subwords of running text, with the features that an encoder gives them.

    Attributes:
        encoder: The source of the features.
        views: The input of each probe.
        features: [tokens, components, dim] for each split.
        by_lemma: Whether each lemma has its own labels.
        is_masked: Whether the task is to recover masked subwords.
    """

    def __init__(
        self,
        records: Sequence[AnnotatedUsage] | Sequence[Text],
        ledger: Ledger | None,
        language: str | None,
        config: ProbeSplitConfig,
    ) -> None:
        super().__init__(ledger, language, config.seed, config.official_splits)
        self.encoder, self.by_lemma, self.split_by = config.encoder, config.by_lemma, config.split_by
        self.views = Views.from_setting(self.encoder, config.views, config.layer)
        if self.encoder.identity:
            self.ledger.checksums["vectors of the encoder"] = self.encoder.identity
        self.is_masked = isinstance(records[0], Text)
        if self.is_masked:
            splits = self._split_texts(cast(Sequence[Text], records), config)
        else:
            require_record_type(records, AnnotatedUsage)
            splits = self._split_usages(cast(Sequence[AnnotatedUsage], records), config)
        splits = sort_and_subsample(splits, _get_sort_key, config.limit, config.split_seed, self.ledger)
        self.items, self.features = self._embed_tokens(splits)

    def get_leak_keys(self, item: LabelledToken) -> Sequence[LeakKey]:
        if self.is_masked:
            return get_leak_keys(item.text)
        return [("lemma", item.lemma)] if self.split_by == "word" else get_leak_keys(item.target)

    def select_items(self, split: Split, indices: Sequence[int]) -> Self:
        subset = super().select_items(split, indices)
        subset.features = self.features | {split: self.features[split][list(indices)]}
        return subset

    def require_splits(self, *splits: Split) -> None:
        """Without arguments, also raises `InputError` if the training split has only one label."""
        super().require_splits(*splits)
        if not splits and len({token.label for token in self["train"]}) < 2:
            raise InputError("The training split has a single label, but a probe needs at least two.")

    def _split_texts(self, texts: Sequence[Text], config: ProbeSplitConfig) -> TokensBySplit:
        if not isinstance(self.encoder, Encoder):
            raise InputError(f"Recovering masked subwords needs a Transformer, and {self.encoder.name} is not one.")
        if self.by_lemma or self.split_by != "sentence":
            raise InputError(
                "Masked subwords have no lemma. Set datamodule.by_lemma=false and datamodule.split_by=sentence."
            )
        sample = SentenceSample(texts, self.ledger, sentences=config.sentences, split_seed=config.split_seed)
        sentences = list(dict.fromkeys(sentence for [sentence] in sample.groups))
        return split_masked_subwords(self.encoder, sentences, config.masking, config.fractions, config.split_seed)

    def _split_usages(self, records: Sequence[AnnotatedUsage], config: ProbeSplitConfig) -> TokensBySplit:
        if self.by_lemma and self.split_by == "word":
            raise InputError(
                "With datamodule.by_lemma=true, a test lemma must occur in training. Set datamodule.split_by=sentence."
            )
        words = {record.usage.word for record in records}
        if isinstance(self.encoder, Encoder):
            words = set(filter(self.encoder.inputs.tokenize_word, words))  # An invisible character has no token.
        valid_records = [record for record in records if record.usage.word in words]
        self.ledger.drop("without a vector", len(records) - len(valid_records))
        splits = split_labelled_usages(
            valid_records,
            self.ledger,
            self.language,
            self.split_by,
            config.fractions,
            config.split_seed,
            config.sentences,
        )
        splits = self._remove_leaks(splits)
        return remove_unambiguous_lemmas(splits, self.ledger) if self.by_lemma and splits["train"] else splits

    def _embed_tokens(self, splits: TokensBySplit) -> tuple[TokensBySplit, dict[Split, torch.Tensor]]:
        """Returns the tokens that have a vector, and their features."""
        if not self.is_masked:
            self.encoder.fit(token.target for token in splits["train"] if isinstance(token.target, Usage))
        # One call for all splits, since the words of one sentence may be in several.
        targets = [token.target for tokens in splits.values() for token in tokens]
        feature_groups = split_by_group(self.views.compute_features(self.encoder, targets), splits.values())
        tokens_by_split, features_by_split = {}, {}
        for (split, tokens), features in zip(splits.items(), feature_groups, strict=True):
            valid_mask = ~np.isnan(features[:, :, 0]).any(axis=1)
            self.ledger.drop("without a vector", int((~valid_mask).sum()))
            tokens_by_split[split] = list(compress(tokens, valid_mask))
            features_by_split[split] = torch.from_numpy(features if valid_mask.all() else features[valid_mask])
        return tokens_by_split, features_by_split


@dataclass(frozen=True, kw_only=True)
class ProbeSplitConfig(SplitConfig[ProbeSplits]):
    """The settings that split and embed labelled usages or running text.

    Attributes:
        encoder: The source of the features.
        views: The input of each probe. `Views.from_setting` lists the values.
        layer: The layer whose terms the views sum.
        by_lemma: Whether each lemma has its own labels, such as its senses.
        split_by: Whether the splits share no `sentence`, or no `word` in any form of its lemma.
        sentences: The number of sentences to sample. None keeps all.
        masking: For running text, the probability of selecting a subword to recover.
        official_splits: Whether training tokens that overlap held-out ones are kept.
    """

    encoder: BaseEncoder
    views: str | int | Sequence[int | str] = "layers"
    layer: int = -1
    by_lemma: bool = False
    split_by: SplitUnit = "sentence"
    sentences: PositiveInt | None = None
    masking: Annotated[float, Interval(gt=0, le=1)] = 0.15
    official_splits: bool = False

    def __post_init__(self) -> None:
        super().__post_init__()
        validate_choice("datamodule.split_by", self.split_by, SplitUnit)

    def split_records(
        self,
        records: Sequence[AnnotatedUsage] | Sequence[Text],
        ledger: Ledger | None = None,
        language: str | None = None,
    ) -> ProbeSplits:
        return ProbeSplits(records, ledger, language, self)


def _get_sort_key(token: LabelledToken) -> tuple[str, int, str]:
    position = token.target.start if isinstance(token.target, Usage) else token.target.positions[0]
    return token.text, position, token.label
