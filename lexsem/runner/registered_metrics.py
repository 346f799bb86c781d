"""Computes the metrics that plugins register."""

import math
from collections.abc import Iterable

from lexsem.errors import InputError
from lexsem.registry import get_metric
from lexsem.results import Estimate, Figure, Result


def add_registered_metrics(result: Result, names: Iterable[str]) -> None:
    """Adds each metric in `names`, computed from `result.predictions`, to `result`. A plain number has no interval."""
    for name in dict.fromkeys(names):
        if name in result.get_metrics():
            raise InputError(f"This run already reports a metric {name!r}. Register yours under another name.")
        value = get_metric(name)(result.predictions)
        estimate = value if isinstance(value, Estimate) else Estimate(float(value), math.nan, math.nan)
        result.figures.append(Figure(name, name, estimate))
