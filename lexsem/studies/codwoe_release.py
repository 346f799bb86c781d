"""Writes a dictionary and its vectors in the layout of CoDWoE's release."""

from dataclasses import replace
from functools import partial

from lexsem.corpora.codwoe import TRACKS, write_items
from lexsem.records import EmbeddedGloss
from lexsem.results import Figure, Result, Table
from lexsem.splits.gloss_vectors import GlossVectorSplits


def write_release(splits: GlossVectorSplits) -> Result:
    """Returns a result whose files are a release in `codwoe/`, and whose score is the number of items.

    Each track has a test file without words or gold answers, and a `complete` one with both.
    """
    splits.require_splits()
    test_items, language = splits["test"], splits.language or "und"
    items_by_name = {
        "train": _assign_ids(splits["train"], f"{language}.train"),
        "dev": _assign_ids(splits["validation"], f"{language}.validation"),
    }
    for track in TRACKS:
        complete_items = _assign_ids(test_items, f"{language}.{track}")
        items_by_name[f"test.{track}.complete"] = complete_items
        items_by_name[f"test.{track}"] = [_remove_gold_fields(item, track) for item in complete_items]
    counts = splits.count_items()
    return Result(
        [Figure.count("items", "Items", int(sum(counts.values())))],
        [{"id": item.id, "word": item.word, "pos": item.pos, "gloss": item.gloss} for item in test_items],
        counts,
        tables=[Table("Vectors", [{"kind": kind, "dimension": size} for kind, size in splits.dimensions.items()])],
        files={f"codwoe/{language}.{name}.json": partial(write_items, items) for name, items in items_by_name.items()},
    )


def _assign_ids(items: list[EmbeddedGloss], prefix: str) -> list[EmbeddedGloss]:
    return [replace(item, id=f"{prefix}.{number}") for number, item in enumerate(items, start=1)]


def _remove_gold_fields(item: EmbeddedGloss, track: str) -> EmbeddedGloss:
    item = replace(item, word=None, pos=None)
    return replace(item, gloss=None) if track == "defmod" else replace(item, vectors={})
