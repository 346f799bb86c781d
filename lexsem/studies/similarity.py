"""Graded similarity: the correlation of cosines with the ratings of pairs of usages, words or sentences.

Garí Soler (2021) 4.3.1 for usages; Mickus (2022) 6.1.3 for sentences.
"""

from collections.abc import Sequence

import numpy as np

from lexsem.bounds import NonNegativeInt
from lexsem.encoders.base import BaseEncoder
from lexsem.errors import InputError
from lexsem.metrics.bootstrap import bootstrap
from lexsem.metrics.correlations import compute_spearman
from lexsem.records import UsagePair, require_record_type
from lexsem.results import Figure, Result, Table
from lexsem.studies.layers import add_layer_curves, find_best_layer, format_layers, select_averaged_layers
from lexsem.studies.pairs import PairCosines, build_prediction_row, compute_pair_cosines


def evaluate_graded_similarity(
    encoder: BaseEncoder,
    pairs: Sequence[UsagePair],
    last_layers: NonNegativeInt | None = 4,
    also_together: bool = False,
) -> Result:
    """Correlates cosines with ratings. `score` is Spearman's correlation on the test pairs.

    Args:
        encoder: The source of vectors.
        pairs: Rated pairs. Those without a split are test pairs. Validation pairs select `spearman_chosen`'s layer.
        last_layers: The number of layers that are averaged for `score`. None averages all layers.
        also_together: Whether to add `spearman_together`, for which both texts of a pair are encoded as one input.
    """
    require_record_type(pairs, UsagePair)
    test_pairs = [pair for pair in pairs if pair.split in (None, "test")]
    validation_pairs = [pair for pair in pairs if pair.split == "validation"]
    if len({pair.label for pair in test_pairs}) < 2:
        raise InputError(
            f"A correlation needs test pairs with different labels, and there are {len(test_pairs)} pairs."
        )
    layers = select_averaged_layers(encoder, last_layers)
    all_cosines = compute_pair_cosines(encoder, test_pairs + validation_pairs, layers)
    cosines, validation_cosines = all_cosines[: len(test_pairs)], all_cosines[len(test_pairs) :]
    curves = {"spearman": _correlate_layers(cosines, test_pairs)}

    def build_metric(key: str, label: str, predicted: np.ndarray) -> Figure:
        valid_mask = ~np.isnan(predicted)
        estimate = bootstrap(compute_spearman, predicted[valid_mask], _get_labels(test_pairs)[valid_mask])
        return Figure(key, f"Spearman, {label}", estimate)

    metrics = [build_metric("spearman", format_layers(layers), cosines.averaged)]
    if encoder.depth and validation_pairs:
        layer = find_best_layer(_correlate_layers(validation_cosines, validation_pairs))
        label = f"layer {layer}, chosen on validation"
        metrics.append(build_metric("spearman_chosen", label, cosines.by_layer[:, layer]))
    if encoder.depth:
        layer = find_best_layer(curves["spearman"])
        label = f"layer {layer}, the best on the test data"
        metrics.append(build_metric("spearman_best", label, cosines.by_layer[:, layer]))
    if encoder.reads_pairs and also_together:
        joint_cosines = compute_pair_cosines(encoder, test_pairs, layers, together=True)
        curves["spearman_together"] = _correlate_layers(joint_cosines, test_pairs)
        label = f"{format_layers(layers)}, both texts in one input"
        metrics.append(build_metric("spearman_together", label, joint_cosines.averaged))

    rows = list(map(build_prediction_row, test_pairs, cosines.averaged, cosines.by_layer, strict=True))
    result = Result(metrics, rows, {"test_items": len(test_pairs), "coverage": float(cosines.valid_mask.mean())})
    result.tables.append(Table.sample(rows, ("text1", "text2", "label", "prediction")))
    add_layer_curves(result, "Spearman", curves)
    return result


def _get_labels(pairs: Sequence[UsagePair]) -> np.ndarray:
    return np.array([pair.label for pair in pairs])


def _correlate_layers(cosines: PairCosines, pairs: Sequence[UsagePair]) -> list[float]:
    """Returns each layer's Spearman correlation with the labels, over the pairs that have vectors."""
    labels = _get_labels(pairs)[cosines.valid_mask]
    return [compute_spearman(column, labels) for column in cosines.by_layer[cosines.valid_mask].T]
