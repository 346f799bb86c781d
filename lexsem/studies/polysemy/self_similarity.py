"""SelfSim, the mean cosine between a word's usages, by kind of pool and by polysemy band."""

from collections.abc import Sequence
from itertools import compress
from typing import Any

import numpy as np

from lexsem.bounds import PositiveInt
from lexsem.corpora.resources import StudyData
from lexsem.encoders.base import BaseEncoder
from lexsem.errors import InputError
from lexsem.metrics.bootstrap import bootstrap
from lexsem.metrics.cosines import l2_normalize
from lexsem.records import AnnotatedUsage, Pool, Usage, require_record_type
from lexsem.results import Figure, Result
from lexsem.studies.layers import add_layer_curves, select_default_layer
from lexsem.studies.polysemy.comparisons import (
    RowsByKind,
    add_classifier_metrics,
    build_balanced_bands,
    build_significance_table,
)
from lexsem.studies.polysemy.pools import BANDS, POOL_KINDS, build_band_pools, build_pools

_MIN_CLASS_SIZE = 10


def evaluate_polysemy(
    encoder: BaseEncoder,
    data: StudyData,
    layer: int | None = None,
    dictionary: str | None = "auto",
    size: PositiveInt = 10,
) -> Result:
    """Compares SelfSim across pools and bands. `score` is that of `mono` pools minus that of `poly-rand` pools.

    Args:
        encoder: The source of vectors.
        data: Pools, or usages labelled with their senses, from which pools are built.
        layer: Defaults to 10 of 12.
        dictionary: The source of sense counts, as for `StudyData.count_senses`.
        size: The number of usages in a pool that is built from labelled usages.
    """
    layer, pools = select_default_layer(encoder, layer, 10), data.lemmatized_records
    if isinstance(pools[0], AnnotatedUsage):
        pools = build_pools(pools, data.count_senses(dictionary), data.ledger, size)
    require_record_type(pools, Pool)
    if not any(pool.kind in BANDS for pool in pools):
        pools = [*pools, *build_band_pools(pools, data.count_senses(dictionary))]
    cosines, first_vectors = _compute_pool_cosines(encoder, pools)
    valid_mask = ~np.isnan(cosines).any(axis=(1, 2))
    data.ledger.note("pools excluded, with a usage that has no vector", int((~valid_mask).sum()))
    rows_by_kind = {
        kind: rows
        for kind in POOL_KINDS + BANDS
        if len(rows := np.flatnonzero(valid_mask & [pool.kind == kind for pool in pools]))
    }
    if not set(POOL_KINDS) <= set(rows_by_kind):
        raise InputError(
            f"This study needs words with one sense and words with several, each with {size} usages of one."
        )
    selfsim = cosines.mean(axis=2)

    def select_kinds(*kinds: str) -> RowsByKind:
        return {kind: rows_by_kind[kind] for kind in kinds if kind in rows_by_kind}

    def compute_curves(groups: RowsByKind) -> dict[str, list[float]]:
        return {kind: selfsim[rows].mean(axis=0).tolist() for kind, rows in groups.items()}

    compared_rows = np.concatenate([rows_by_kind["mono"], rows_by_kind["poly-rand"]])
    is_mono = np.isin(compared_rows, rows_by_kind["mono"])
    difference = bootstrap(_compute_mean_difference, selfsim[compared_rows, layer], is_mono)
    metrics = [Figure("mono_minus_poly", f"SelfSim of mono minus poly-rand, layer {layer}", difference)]
    metrics += [
        Figure(f"selfsim_{kind}", f"SelfSim, {kind}", bootstrap(np.mean, selfsim[rows, layer]))
        for kind, rows in rows_by_kind.items()
    ]
    predictions = _build_prediction_rows(list(compress(pools, valid_mask)), selfsim[valid_mask], data)
    result = Result(metrics, predictions, {f"{kind}_words": len(rows) for kind, rows in rows_by_kind.items()})

    shuffled_rows = np.random.default_rng(0).permutation(compared_rows)
    baseline = np.vecdot(first_vectors[shuffled_rows], first_vectors[np.roll(shuffled_rows, 1)]).mean(axis=0)
    settings = {"pools": select_kinds(*POOL_KINDS)}
    add_layer_curves(result, "SelfSim", compute_curves(settings["pools"]) | {"random_words": baseline.tolist()})
    frequencies = data.get_frequencies([pool.word for pool in pools])
    if len(bands := select_kinds("mono", *BANDS)) > 1:
        for name, groups in ({"bands": bands} | build_balanced_bands(bands, pools, frequencies)).items():
            settings[name] = groups
            prefix = name.replace(" ", "_") + "_"
            add_layer_curves(result, "SelfSim", compute_curves(groups), f"SelfSim of the {name}", prefix)
    result.tables.append(build_significance_table(selfsim, settings, layer))
    for key, classes in {"mono_poly": select_kinds("mono", "poly-rand"), "bands": bands}.items():
        if len(classes) > 1 and min(map(len, classes.values())) >= _MIN_CLASS_SIZE:
            add_classifier_metrics(result, key, classes, cosines, frequencies)
    return result


def _compute_pool_cosines(encoder: BaseEncoder, pools: Sequence[Pool]) -> tuple[np.ndarray, np.ndarray]:
    """Returns the cosines within each pool, [pools, layers, pairs], and its first unit vector, [pools, layers, dim]."""
    size = len(pools[0].usages)
    if size < 2 or any(len(pool.usages) != size for pool in pools):
        raise InputError("All pools must have the same number of usages, which is two or more.")
    usage_indices: dict[Usage, int] = {}
    indices = np.array(
        [[usage_indices.setdefault(usage, len(usage_indices)) for usage in pool.usages] for pool in pools]
    )
    encoder.fit(usage_indices)
    # One call encodes all pools, since a sentence can occur in the pools of several words.
    vectors = encoder.embed(usage_indices, "all")
    first, second = np.triu_indices(size, 1)
    unit_vectors = (l2_normalize(vectors[pool_indices]).swapaxes(0, 1) for pool_indices in indices)
    cosines = np.stack([(matrix @ matrix.mT)[:, first, second] for matrix in unit_vectors])
    return cosines, l2_normalize(vectors[indices[:, 0]])


def _compute_mean_difference(values: np.ndarray, mask: np.ndarray) -> float:
    """Returns the mean of `values` inside `mask` minus the mean outside it, or NaN if either part is empty."""
    return values[mask].mean() - values[~mask].mean() if 0 < mask.sum() < len(mask) else np.nan


def _build_prediction_rows(pools: Sequence[Pool], selfsim: np.ndarray, data: StudyData) -> list[dict[str, Any]]:
    """Returns a row for each pool, with the ids of its usages if the data has ids. `selfsim` is [pools, layers]."""
    ids = {item.usage: item.id for item in data.lemmatized_records if isinstance(item, AnnotatedUsage) and item.id}
    return [
        {"word": pool.word, "pos": pool.pos, "pool": pool.kind, "selfsim": values}
        | ({"ids": [ids.get(usage) for usage in pool.usages]} if ids else {})
        for pool, values in zip(pools, selfsim.tolist(), strict=True)
    ]
