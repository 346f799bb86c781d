"""Renders charts as SVG images."""

import base64
import io
import warnings

import numpy as np
from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, ScalarFormatter

from lexsem.results import Bars, Chart, Matrix, Plot, Scatter

_MAX_MARKERS = 30


def render_chart(chart: Chart) -> str:
    """Returns `chart` as the data URL of an SVG image."""
    # A user's "$" is text, not the start of a formula. The browser draws the text, since it has fonts for any script.
    with rc_context({"text.parse_math": False, "svg.fonttype": "none"}), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing from font|Matplotlib currently does not support")
        figure = Figure(figsize=(8, 3.5), layout="constrained")
        axes = figure.subplots()
        axes.spines[["top", "right"]].set_visible(False)
        if isinstance(chart, Plot):
            _draw_lines(axes, chart)
        elif isinstance(chart, Bars):
            _draw_bars(figure, axes, chart)
        elif isinstance(chart, Scatter):
            _draw_scatter(axes, chart)
        else:
            _draw_matrix(figure, axes, chart)
        if len(axes.get_legend_handles_labels()[1]) > 1:
            figure.legend(frameon=False, loc="outside right upper", fontsize="small")
        buffer = io.BytesIO()
        figure.savefig(buffer, format="svg", metadata={"Date": None})
    return "data:image/svg+xml;base64," + base64.b64encode(buffer.getvalue()).decode()


def _draw_lines(axes: Axes, plot: Plot) -> None:
    for name, points in plot.lines.items():
        axes.plot(
            list(points), list(points.values()), marker="o" * (len(points) <= _MAX_MARKERS), markersize=4, label=name
        )
    axes.set(xlabel=plot.x_label, ylabel=plot.y_label)
    axes.grid(axis="y", alpha=0.3)
    if plot.log_x:
        axes.set_xscale("log", base=2)
        axes.xaxis.set_major_formatter(ScalarFormatter())
    elif all(isinstance(x, int) for points in plot.lines.values() for x in points):
        axes.xaxis.set_major_locator(MaxNLocator(nbins=13, integer=True, min_n_ticks=1))


def _draw_bars(figure: Figure, axes: Axes, bars: Bars) -> None:
    figure.set_figheight(1 + len(bars.names) * (0.1 + 0.1 * len(bars.series)))
    positions, height = np.arange(len(bars.names)), 0.8 / len(bars.series)
    for index, (name, values) in enumerate(bars.series.items()):
        axes.barh(positions - 0.4 + (index + 0.5) * height, values, height, xerr=bars.error_bars.get(name), label=name)
    for style, (name, value) in zip(("--", ":", "-."), bars.baselines.items(), strict=False):
        axes.axvline(value, color="black", linestyle=style, linewidth=1, label=name)
    axes.set_yticks(positions, bars.names)
    axes.set(xlabel=bars.value_label, ylim=(len(positions) - 0.5, -0.5))
    axes.grid(axis="x", alpha=0.3)


def _draw_scatter(axes: Axes, scatter: Scatter) -> None:
    for name, points in scatter.groups.items():
        x_values, y_values = np.transpose(points)
        axes.scatter(x_values, y_values, s=18, alpha=0.8, label=name)
    axes.set(xticks=[], yticks=[])


def _draw_matrix(figure: Figure, axes: Axes, matrix: Matrix) -> None:
    values, positions = np.array(matrix.values), range(len(matrix.names))
    figure.set_size_inches(8, 2.5 + 0.3 * min(len(positions), 18))
    mesh = axes.pcolormesh(positions, positions, values, cmap="Blues", vmax=1)
    axes.set_xticks(positions, matrix.names, rotation=45, ha="right")
    axes.set_yticks(positions, matrix.names)
    axes.invert_yaxis()
    for (row, column), value in np.ndenumerate(values):
        text_color = "white" if np.asarray(mesh.norm(value)) > 0.6 else "black"
        axes.text(column, row, f"{100 * value:.0f}", ha="center", va="center", fontsize=7, color=text_color)
