"""Writes `metrics.json`, `predictions.jsonl`, `resamples.npz`, `report.html` and a result's additional files."""

import json
import math
import re
from pathlib import Path

import jinja2
from markupsafe import Markup, escape

from lexsem.corpora.tables.writer import write_table
from lexsem.reporting.plots import render_chart
from lexsem.reporting.report import Report
from lexsem.reporting.resamples import write_resamples


def write_files(report: Report, output_directory: Path) -> None:
    """Writes all result files of a run to `output_directory`, which must exist."""
    # JSON has no NaN, so an undefined metric is omitted.
    metrics = {key: value for key, value in report.result.get_metrics().items() if math.isfinite(value)}
    (output_directory / "metrics.json").write_text(json.dumps(metrics, indent=2) + "\n", encoding="utf-8")
    write_table(report.result.predictions, output_directory / "predictions.jsonl")
    for name, write in report.result.files.items():
        write(output_directory / name)
    write_resamples(report.result, output_directory)
    (output_directory / "report.html").write_text(
        render_template("report.html", title=report.title, report=report), encoding="utf-8"
    )


def render_template(template: str, **variables: object) -> str:
    """Returns the HTML of a Jinja template in this package, with all `variables` escaped."""
    loader = jinja2.PackageLoader("lexsem.reporting", ".")
    environment = jinja2.Environment(loader=loader, autoescape=True, undefined=jinja2.StrictUndefined)
    environment.filters["highlight_targets"] = _highlight_targets
    return environment.get_template(template).render(render_chart=render_chart, **variables)


def _highlight_targets(text: str) -> Markup:
    """Returns `text` as escaped HTML, with each [[target]] in a `<mark>` element."""
    return Markup(re.sub(r"\[\[(.+?)\]\]", r"<mark>\1</mark>", str(escape(text))))
