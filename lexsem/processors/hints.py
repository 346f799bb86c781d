"""Builds and restores the index from which a definition model's hints are retrieved."""

from typing import Any

from lexsem.encoders.model2vec import Model2VecEncoder
from lexsem.errors import InputError
from lexsem.processors.related_senses import RelatedSenses
from lexsem.processors.related_words import RelatedWords
from lexsem.splits.definitions import DefinitionSplits

type HintIndex = RelatedWords | RelatedSenses


def build_hint_index(splits: DefinitionSplits, hint_count: int, encoder_name: str | None) -> HintIndex | None:
    """Returns the index of the training split, or None if `hint_count` is 0.

    Args:
        splits: The run's data.
        hint_count: The maximum number of hints for a usage.
        encoder_name: A Model2Vec model. None retrieves by spelling alone.
    """
    if not hint_count:
        return None
    items = splits.get_hint_items()
    if not encoder_name:
        return RelatedWords.from_items(items, hint_count)
    try:
        encoder = Model2VecEncoder(encoder_name)
    except InputError as error:
        raise type(error)(f"{error} To train without this encoder, set model.meaning_encoder=null.") from error
    if not items:
        splits.ledger.note("training items with a held-out word's gloss, which leaves no hints", len(splits["train"]))
    return RelatedSenses.from_items(items, hint_count, encoder, splits.ledger)


def restore_hint_index(config: dict[str, Any] | None) -> HintIndex | None:
    """Builds an index from the result of its `get_config`. A model without hints has None."""
    if not config:
        return None
    return RelatedSenses.from_config(config) if "encoder" in config else RelatedWords(**config)
