"""The result types that studies and evaluators return, and that `lexsem.reporting` renders."""

import math
import random
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from statistics import median_low
from typing import Any, NamedTuple, Self

import numpy as np

MIN_PAIRED_TEST_ROWS = 10
"""With fewer independent rows, the resamples hardly vary, and a paired bootstrap finds any difference significant."""


class Estimate(NamedTuple):
    """A value with its 95% interval."""

    value: float
    low: float
    high: float

    @classmethod
    def from_margin(cls, value: float, margin: float) -> Estimate:
        """Returns the estimate whose interval is `value` plus or minus `margin`."""
        return cls(float(value), float(value - margin), float(value + margin))


class Resampled(Estimate):
    """An estimate with its bootstrap replicates, and the number of rows that were resampled."""

    replicates: np.ndarray
    row_count: int


@dataclass(frozen=True)
class Figure:
    """A reported metric. `key` is its name in `metrics.json`, and `label` its name in reports."""

    key: str
    label: str
    estimate: Estimate

    @classmethod
    def count(cls, key: str, label: str, count: int) -> Self:
        """Returns a metric that is an exact count, and so has no interval."""
        return cls(key, label, Estimate(count, count, count))


@dataclass(frozen=True)
class Plot:
    """A line chart. `lines` maps the name of each line to its y values by x value."""

    title: str
    x_label: str
    y_label: str
    lines: Mapping[str, Mapping[Any, float]]
    log_x: bool = False

    @classmethod
    def histogram(cls, title: str, x_label: str, samples: Mapping[str, np.ndarray]) -> Self:
        """Returns a plot of the fraction of each sample's values in each of 40 bins, which all samples share."""
        edges = np.histogram_bin_edges(np.concatenate(list(samples.values())).astype(float).round(6), 40)
        centers = ((edges[1:] + edges[:-1]) / 2).tolist()
        fractions = {name: np.histogram(values, edges)[0] / max(len(values), 1) for name, values in samples.items()}
        return cls(
            title,
            x_label,
            "fraction",
            {name: dict(zip(centers, values, strict=True)) for name, values in fractions.items()},
        )


@dataclass(frozen=True)
class Bars:
    """A horizontal bar chart.

    Attributes:
        value_label: The label of the value axis.
        names: The categories.
        series: For each series, one value per category.
        baselines: Values that are drawn as vertical lines, by name.
        error_bars: For each series that has error bars, one half-width per category.
    """

    title: str
    value_label: str
    names: Sequence[str]
    series: Mapping[str, Sequence[float]]
    baselines: Mapping[str, float] = field(default_factory=dict)
    error_bars: Mapping[str, Sequence[float]] = field(default_factory=dict)


@dataclass(frozen=True)
class Matrix:
    """A heat map with a value from 0 to 1 for each pair of `names`."""

    title: str
    names: Sequence[str]
    values: Sequence[Sequence[float]]


@dataclass(frozen=True)
class Scatter:
    """A scatter plot. `groups` maps the name of each group to its (x, y) points."""

    title: str
    groups: Mapping[str, Sequence[Sequence[float]]]


type Chart = Plot | Bars | Matrix | Scatter


@dataclass(frozen=True)
class Table:
    """A table whose rows all have the same keys."""

    title: str
    rows: Sequence[Mapping[str, Any]]

    @classmethod
    def sample(cls, rows: Sequence[Mapping[str, Any]], columns: Sequence[str], count: int = 20) -> Self:
        """Returns a table with the `columns` of `count` rows, which are sampled at random with a fixed seed."""
        sampled_rows = random.Random(0).sample(rows, min(count, len(rows)))
        return cls("Random samples", [{column: row[column] for column in columns} for row in sampled_rows])

    def find_numeric_columns(self) -> list[bool]:
        """Returns, for each column, whether all its cells are numbers or None."""
        return [all(isinstance(row[key], int | float | None) for row in self.rows) for key in self.rows[0]]

    def format_cells(self) -> list[list[str]]:
        """Returns the cells of each row as display text."""
        formats = {key: _select_number_format([row[key] for row in self.rows]) for key in self.rows[0]}
        return [[_format_cell(row[key], number_format) for key, number_format in formats.items()] for row in self.rows]


def _select_number_format(column: Sequence[Any]) -> str:
    """Returns one format specification for the entire column, so that its digits align."""
    magnitudes = [abs(cell) for cell in column if isinstance(cell, float) and math.isfinite(cell)]
    if magnitudes and all(size.is_integer() for size in magnitudes):
        return ".0f"
    median = median_low(magnitudes or [0])
    return ".3g" if max(magnitudes, default=0) < 0.1 else ".3f" if median < 10 else ".2f" if median < 1000 else ".0f"


def _format_cell(cell: Any, number_format: str) -> str:
    if isinstance(cell, list):
        return ", ".join(_format_cell(item, number_format) for item in cell)
    if isinstance(cell, float):
        text = format(cell, number_format)
        # A small non-zero value, such as a p-value, must not be rounded to 0.
        return f"{cell:.2g}" if (cell and not float(text)) or abs(cell) >= 1e9 else text
    return "" if cell is None else str(cell)


@dataclass
class Result:
    """The output of an experiment.

    Attributes:
        figures: The metrics to report. The first is the experiment's `score`.
        predictions: The rows of `predictions.jsonl`.
        details: Additional values for `metrics.json`, without intervals.
        plots: The report's charts.
        tables: The report's tables, which follow the charts.
        files: For each additional file in the run directory, its name and the function that writes it to a path.
        sections: Charts and tables that end the report, in the given order.
    """

    figures: list[Figure]
    predictions: list[dict[str, Any]]
    details: dict[str, float] = field(default_factory=dict)
    plots: list[Chart] = field(default_factory=list)
    tables: list[Table] = field(default_factory=list)
    files: dict[str, Callable[[Path], object]] = field(default_factory=dict)
    sections: list[Chart | Table] = field(default_factory=list)

    def get_metrics(self) -> dict[str, float]:
        """Returns `score`, the value of each of `figures`, and `details`, by their keys in `metrics.json`."""
        metrics = {metric.key: metric.estimate.value for metric in self.figures}
        return {"score": self.figures[0].estimate.value, **metrics, **self.details}
