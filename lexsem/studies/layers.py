"""Selection of an encoder's layers, and reporting of the metrics that a study computes for every layer."""

from collections.abc import Mapping, Sequence

import numpy as np

from lexsem.encoders.base import BaseEncoder
from lexsem.results import Plot, Result

_BERT_BASE_DEPTH = 12


def select_averaged_layers(encoder: BaseEncoder, count: int | None) -> list[int]:
    """Returns the indices of the last `count` layers, or of all layers if `count` is None, 0 or above their number."""
    return list(range(encoder.depth + 1))[-(count or 0) :]


def select_default_layer(encoder: BaseEncoder, layer: int | None, bert_base_layer: int) -> int:
    """Returns the index of `layer`, or if it is None, of the layer at the relative depth of `bert_base_layer` of 12."""
    return round(encoder.depth * bert_base_layer / _BERT_BASE_DEPTH) if layer is None else encoder.resolve_layer(layer)


def format_layers(layers: Sequence[int]) -> str:
    """Returns a description of consecutive `layers` for a metric's label, such as "mean of layers 9 to 12"."""
    return f"layer {layers[0]}" if len(layers) == 1 else f"mean of layers {layers[0]} to {layers[-1]}"


def find_best_layer(values: Sequence[float]) -> int:
    """Returns the index of the first maximum of `values`, ignoring NaN."""
    return int(np.argmax(np.nan_to_num(values, nan=-np.inf)))


def add_layer_curves(
    result: Result, metric_name: str, curves: Mapping[str, Sequence[float]], title: str | None = None, prefix: str = ""
) -> None:
    """Adds a plot of `curves` to `result`, and adds each value to its details as `{prefix}{name}_layer_{index}`.

    Args:
        result: The result to modify.
        metric_name: The label of the y axis.
        curves: For each curve's name, one value per layer.
        title: The plot's title, before "by layer". Defaults to `metric_name`.
        prefix: The prefix of the keys in `metrics.json`.
    """
    lines = {name.replace("_", " "): dict(enumerate(values)) for name, values in curves.items()}
    result.plots.append(Plot(f"{title or metric_name} by layer", "layer", metric_name, lines))
    for name, values in curves.items():
        result.details |= {f"{prefix}{name}_layer_{layer}": float(value) for layer, value in enumerate(values)}
