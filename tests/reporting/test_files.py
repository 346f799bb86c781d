import base64
import json
import math
import re
from dataclasses import replace

import numpy as np
import pytest

from lexsem.corpora.corpus import Corpus
from lexsem.reporting.files import write_files
from lexsem.reporting.plots import render_chart
from lexsem.reporting.report import Report
from lexsem.reporting.terminal import print_summary
from lexsem.results import Bars, Estimate, Figure, Matrix, Plot, Result, Scatter, Table

TEXT = "<script>alert(1)</script> [/bold] {{ 7 * 7 }} \x1b[2J"


def render_svg(chart):
    return base64.b64decode(render_chart(chart).partition(",")[2]).decode()


@pytest.fixture
def report():
    result = Result(
        [Figure("accuracy", "Accuracy", Estimate(0.5, 0.25, 0.75))],
        [{"gloss": TEXT, "cosine": math.nan}],
        {"undefined": math.nan},
        [Plot("By layer", "layer", "accuracy", {"test": {0: 0.1, 1: 0.2}})],
        [Table("Samples", [{"gloss": TEXT}])],
    )
    config = {"name": "wic", "data": {"dataset": "wic", "language": "en"}}
    return Report(result, Corpus(list, dataset="wic"), config, "lexsem evaluate", "<i>mine</i>")


def test_write_files_escapes_text_and_embeds_charts(report, tmp_path):
    write_files(report, tmp_path)
    page = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert "<td>0.500</td><td>0.250 to 0.750</td><td>0.667</td>" in page
    assert "Garí Soler 2021, Table 4.7" in page
    assert "&lt;script&gt;" in page and "{{ 7 * 7 }}" in page
    assert "<script" not in page and "<i>" not in page
    assert page.count("src=") == page.count('src="data:image/svg') == 1


def test_format_cells_aligns_digits_and_preserves_small_values():
    rows = [{"f1": 0.29, "label": 1.0, "lr": 0.00125}, {"f1": 3e-7, "label": 0.0, "lr": 3e-5}]
    assert Table("", rows).format_cells() == [["0.290", "1", "0.00125"], ["3e-07", "0", "3e-05"]]
    assert Table("", [{"loss": 45.31}, {"loss": 5000.5}]).format_cells() == [["45.31"], ["5000.50"]]


def test_write_files_writes_strict_json(report, tmp_path):
    write_files(report, tmp_path)
    assert json.loads((tmp_path / "metrics.json").read_text()) == {"score": 0.5, "accuracy": 0.5}
    assert json.loads((tmp_path / "predictions.jsonl").read_text()) == {"gloss": TEXT, "cosine": None}


def test_print_summary_prints_markup_literally(report, tmp_path, capsys):
    print_summary(report, tmp_path)
    output = capsys.readouterr().out
    assert "[/bold]" in output and "\x1b" not in output


@pytest.mark.parametrize(
    "change",
    [
        {"evaluation": {"split": "validation"}},
        {"data": {"dataset": "wic", "language": "en", "path": "mine"}},
        {"data": {"dataset": "mcl-wic", "language": "en"}},
        {"name": "probe"},
        {"datamodule": {"limit": 64}},
    ],
)
def test_build_metric_table_shows_published_values_only_for_same_task_and_data(report, change):
    assert report.build_metric_table().rows == [
        {"metric": "Accuracy (score)", "value": "0.500", "95% interval": "0.250 to 0.750", "published": "0.667"}
    ]
    assert "published" not in replace(report, config=report.config | change).build_metric_table().rows[0]


@pytest.mark.filterwarnings("error")
def test_render_chart_preserves_text_in_any_script():
    svg = render_svg(Bars("", "", ["銀行", "<b>$x$"], {"": [1, 2]}))
    assert ">銀行<" in svg and ">&lt;b&gt;$x$<" in svg


def test_histogram_computes_fractions_in_shared_bins():
    plot = Plot.histogram("", "", {"a": np.array([0, 0, 0, 40]), "b": np.array([20])})
    nonzero_bins = {name: {x: y for x, y in points.items() if y} for name, points in plot.lines.items()}
    assert nonzero_bins == {"a": {0.5: 0.75, 39.5: 0.25}, "b": {20.5: 1.0}}


def test_render_chart_labels_matrix_cells_in_contrasting_colors():
    svg = render_svg(Matrix("", ["a", "b"], [[0.95, 0.12], [0.34, 0.87]]))
    cells = re.findall(r"<text([^>]*)>(\d+)</text>", svg)
    is_white = {text: "#ffffff" in attributes for attributes, text in cells}
    assert is_white == {"95": True, "12": False, "34": False, "87": True}


def test_render_chart_lists_scatter_groups_in_legend():
    svg = render_svg(Scatter("", {"river": [[0, 1], [1, 2], [2, 2]], "money": [[3, 0]]}))
    assert re.findall(r">(\w+)</text>", svg) == ["river", "money"]
