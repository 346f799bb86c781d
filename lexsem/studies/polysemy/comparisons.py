"""Comparisons between groups of pools: stratified samples, significance tests and classifiers."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import pairwise

import numpy as np
from scipy.stats import false_discovery_control, mannwhitneyu

from lexsem.records import SPLITS, Pool
from lexsem.results import Result, Table
from lexsem.studies.classifiers import group_rows_by_split, select_classifier_layer
from lexsem.studies.layers import add_layer_curves

type RowsByKind = Mapping[str, np.ndarray]  # the indices of the pools of each kind


def balance_strata(bands: RowsByKind, strata: np.ndarray) -> dict[str, np.ndarray]:
    """Returns random samples of `bands` with equally many pools of each stratum. `strata` has each pool's stratum."""
    counters, rng = [Counter(strata[rows].tolist()) for rows in bands.values()], np.random.default_rng(0)
    sample_sizes = {stratum: min(counter[stratum] for counter in counters) for stratum in sorted(counters[0])}
    return {
        kind: np.concatenate(
            [rng.permutation(rows[strata[rows] == stratum])[:size] for stratum, size in sample_sizes.items()]
        )
        for kind, rows in bands.items()
    }


def build_balanced_bands(
    bands: RowsByKind, pools: Sequence[Pool], frequencies: np.ndarray | None
) -> dict[str, RowsByKind]:
    """Returns `bands` balanced for part of speech and for frequency quartile, by name, omitting empty samples."""
    strata_by_name = {"part of speech": np.array([pool.pos or "" for pool in pools])}
    if frequencies is not None:
        quartiles = np.quantile(frequencies[np.concatenate(list(bands.values()))], [0.25, 0.5, 0.75])
        strata_by_name["frequency"] = np.digitize(frequencies, quartiles)
    samples = {f"bands balanced for {name}": balance_strata(bands, strata) for name, strata in strata_by_name.items()}
    return {name: sample for name, sample in samples.items() if len(sample["mono"])}


def build_significance_table(selfsim: np.ndarray, settings: Mapping[str, RowsByKind], layer: int) -> Table:
    """Runs Mann-Whitney tests between adjacent groups at each layer, with one Benjamini-Hochberg correction for all.

    Args:
        selfsim: [pools, layers].
        settings: For each setting's name, the groups to compare, in order.
        layer: The layer whose difference and p-value the table shows.
    """
    comparisons = [
        (setting, f"{first} against {second}", groups[first], groups[second])
        for setting, groups in settings.items()
        for first, second in pairwise(groups)
    ]
    p_values = np.array(
        [mannwhitneyu(selfsim[first], selfsim[second], method="asymptotic").pvalue for *_, first, second in comparisons]
    )
    corrected = false_discovery_control(np.nan_to_num(p_values, nan=1), axis=None).reshape(p_values.shape)
    rows = [
        {
            "setting": setting,
            "groups": description,
            f"difference at layer {layer}": float(selfsim[first, layer].mean() - selfsim[second, layer].mean()),
            "corrected p": float(layer_p_values[layer]),
            "layers with p < 0.01": int(np.sum(layer_p_values < 0.01)),
        }
        for (setting, description, first, second), layer_p_values in zip(comparisons, corrected, strict=True)
    ]
    return Table("Significance", rows)


def add_classifier_metrics(
    result: Result, key: str, classes: RowsByKind, cosines: np.ndarray, frequencies: np.ndarray | None
) -> None:
    """Adds to `result` the accuracy of classifiers that predict a pool's kind from SelfSim, cosines or frequency.

    Args:
        result: The result to modify.
        key: The prefix of the keys in `metrics.json`.
        classes: The pools of each class. Equally many of each are used, split 70/15/15 in their order.
        cosines: [pools, layers, usage pairs].
        frequencies: [pools], or None if the language has none.
    """
    class_size = min(map(len, classes.values()))
    pool_indices = np.concatenate([rows[:class_size] for rows in classes.values()])
    labels = np.repeat(list(classes), class_size)
    boundaries = [int(0.7 * class_size), class_size - round(0.15 * class_size)]
    split_indices = np.tile(np.digitize(np.arange(class_size), boundaries), len(classes))
    rows_by_split = group_rows_by_split(SPLITS[index] for index in split_indices)
    features_by_method = {
        "SelfSim": cosines[pool_indices].mean(axis=2).T,
        "pairCos": cosines[pool_indices].swapaxes(0, 1),
    }
    if frequencies is not None:
        features_by_method["frequency"] = frequencies[None, pool_indices]
    title = f"Accuracy on {' / '.join(classes)}"
    selections = {
        method: select_classifier_layer(
            f"{key}_{method.lower()}", f"{title}, {method}", list(features), labels, rows_by_split
        )
        for method, features in features_by_method.items()
    }
    result.figures += [selection.metric for selection in selections.values()]
    curves = {method.lower(): selections[method].test_accuracies for method in ("SelfSim", "pairCos")}
    add_layer_curves(result, "Accuracy", curves, title, f"{key}_")
