"""Finds the training digests of checkpoints and exported models, so that a run can apply the leak rule to them."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from lexsem.checkpoints.digests import DIGESTS_FILE, TrainingDigests
from lexsem.corpora.ledger import Ledger
from lexsem.errors import InputError
from lexsem.records import AnnotatedUsage, UsagePair
from lexsem.runner.instantiation import Config, instantiate_node
from lexsem.splits.base import Splits
from lexsem.splits.leaks import UNKNOWN_OVERLAP_NOTE, get_leak_keys, remove_leaks

if TYPE_CHECKING:
    from lexsem.checkpoints.files import Checkpoint


def find_checkpoint_digests(checkpoint: Checkpoint, splits: Splits[Any], is_training_data: bool) -> TrainingDigests:
    """Returns the digests that `checkpoint` stores, or else those of its training data, if that is unchanged.

    Args:
        checkpoint: The checkpoint of the model to test.
        splits: The data to test on.
        is_training_data: Whether `splits` is what the checkpoint's config describes.
    """
    if checkpoint.stored_digests:
        return checkpoint.stored_digests
    return splits.training_digests if is_training_data else _recompute_digests(checkpoint) or checkpoint.digests


def _recompute_digests(checkpoint: Checkpoint) -> TrainingDigests | None:
    try:
        corpus = instantiate_node(checkpoint.config["data"])
        records = corpus.read()
        if not corpus.ledger.checksums.items() <= checkpoint.checksums.items():
            return None
        split_config = instantiate_node(checkpoint.config["datamodule"])
        return split_config.split_records(records, corpus.ledger, corpus.language).training_digests
    except InputError:
        return None


def merge_inherited_digests(digests: TrainingDigests, model_settings: Config) -> TrainingDigests:
    """Returns the union of `digests` and those of each checkpoint or exported model that a new model starts from."""
    for inherited_digests in filter(None, map(_read_digests, model_settings.values())):
        digests = digests.merge(inherited_digests)
    return digests


def remove_study_leaks(records: list[Any], ledger: Ledger, encoder_name: str | None) -> list[Any]:
    """Returns a study's records without those that would leak, which are counted in `ledger`.

    These are the training records that repeat a held-out one, and the held-out pairs that the encoder trained on.
    """
    if not isinstance(records[0], UsagePair | AnnotatedUsage):
        return records
    if training_records := [record for record in records if record.split == "train"]:
        held_out_records = (record for record in records if record.split != "train")
        valid_ids = set(map(id, remove_leaks(training_records, held_out_records, ledger)))
        records = [record for record in records if record.split != "train" or id(record) in valid_ids]
    if isinstance(records[0], UsagePair) and (digests := _read_digests(encoder_name)):
        ledger.note(UNKNOWN_OVERLAP_NOTE, not digests.is_complete)
        return _remove_trained_pairs(records, ledger, digests)
    return records


def _remove_trained_pairs(pairs: Sequence[UsagePair], ledger: Ledger, digests: TrainingDigests) -> list[UsagePair]:
    overlap_mask = [pair.split != "train" and get_leak_keys(pair)[0] in digests for pair in pairs]
    # Pairs that share an id and a split are one item, as in CoSimLex.
    item_keys = [(pair.id, pair.split) if pair.id else index for index, pair in enumerate(pairs)]
    overlap_keys = {key for key, overlaps in zip(item_keys, overlap_mask, strict=True) if overlaps}
    filtered_pairs = [pair for pair, key in zip(pairs, item_keys, strict=True) if key not in overlap_keys]
    if not filtered_pairs:
        raise InputError(f"The encoder trained on all {len(pairs):,} pairs, so none can test it. Use other data.")
    ledger.drop("pairs that the encoder trained on", len(pairs) - len(filtered_pairs))
    return filtered_pairs


def _read_digests(name: object) -> TrainingDigests | None:
    """Returns the digests of a checkpoint or an exported model, and None if `name` is neither."""
    if not isinstance(name, str):
        return None
    if name.endswith(".ckpt"):
        from lexsem.checkpoints.files import Checkpoint

        return Checkpoint.read(name).digests
    path = Path(name, DIGESTS_FILE).expanduser()
    return TrainingDigests.read(path) if path.is_file() else None
