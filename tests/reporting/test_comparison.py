import json
import shlex
from pathlib import Path

import numpy as np
import pytest
from scipy import stats

from lexsem.checkpoints.stored_runs import StoredRun
from lexsem.metrics.bootstrap import bootstrap
from lexsem.reporting.comparison import Comparison
from lexsem.reporting.comparison_files import write_comparison
from lexsem.reporting.resamples import run_paired_test, write_resamples
from lexsem.results import Figure, Result

STORED_DIRECTORY = Path(__file__).parents[1] / "stored"


@pytest.fixture
def store_run(tmp_path):
    def store(values, seed=0, kind="a", item_prefix="w"):
        (directory := tmp_path / str(len(list(tmp_path.iterdir())))).mkdir()
        result = Result(
            [Figure("mean", "", bootstrap(np.mean, values))], [{"word": f"{item_prefix}{index}"} for index in range(9)]
        )
        config = {
            "seed": seed,
            "model": {"kind": kind, "derived": kind, "size": 3},
            "logger": {"group": directory.name},
        }
        record = {"config": config, "command": f"lexsem train model.kind={kind}", "seconds": 1}
        (directory / "run.json").write_text(json.dumps(record))
        (directory / "metrics.json").write_text(json.dumps(result.get_metrics()))
        write_resamples(result, directory)
        return StoredRun.read(directory)

    return store


@pytest.mark.parametrize(
    ("make_section", "run_counts"),
    [
        (lambda seed: {"datamodule": {"seed": seed}}, [2]),
        (lambda seed: {"datamodule": {"split_seed": seed}}, [1, 1]),
        (lambda seed: {"data": {"pairing": {"seed": seed}}}, [1, 1]),
    ],
)
def test_comparison_separates_runs_with_different_test_sets(store_run, make_section, run_counts):
    runs = [store_run([0, 1]), store_run([1, 1], seed=1)]
    for seed, run in enumerate(runs):
        run.record["config"] |= make_section(seed)
    assert [row["runs"] for row in Comparison.from_runs(runs, ["score"]).tables[0].rows] == run_counts


@pytest.mark.parametrize(("row_count", "is_tested"), [(9, False), (10, True)])
def test_paired_test_needs_ten_rows(store_run, row_count, is_tested):
    first, second = store_run([0] * row_count), store_run([1] * row_count, kind="b")
    assert (run_paired_test([first], [second], "mean") is not None) == is_tested


def test_comparison_lists_run_without_score(store_run):
    runs = [store_run([1], kind="b"), store_run([0, 1])]
    (runs[0].directory / "metrics.json").write_text("{}")
    assert [row["score"] for row in Comparison.from_runs(runs, ["score"]).tables[0].rows] == [None, 0.5]


@pytest.mark.usefixtures("no_minimum_test_size")
def test_comparison_averages_seeds_by_differing_settings(store_run):
    table, _ = Comparison.from_runs([store_run([1], 0), store_run([3], 1), store_run([7], 0, "b")], ["score"]).tables
    assert list(table.rows[0]) == ["run", "model.kind", "runs", "score", "score sd"]
    assert [list(row.values())[1:] for row in table.rows] == [["a", 2, 2, pytest.approx(2**0.5)], ["b", 1, 7, None]]


def test_comparison_paired_test_matches_t_test(store_run):
    """The items' standard deviation is 100 times that of the differences, so only a paired test has the power."""
    rng = np.random.default_rng(0)
    first = rng.normal(0, 100, 400)
    second = first + rng.normal(0.15, 1, 400)
    [test_row] = Comparison.from_runs([store_run(first), store_run(second, kind="b")], ["score"]).tables[1].rows
    expected = stats.ttest_rel(second, first)
    assert (test_row["low"], test_row["high"]) == pytest.approx(tuple(expected.confidence_interval()), abs=0.015)
    assert test_row["p"] == pytest.approx(expected.pvalue, abs=0.02)


@pytest.mark.usefixtures("no_minimum_test_size")
def test_comparison_tests_each_setting_against_the_first_over_distinct_seeds(store_run):
    values = {"a": [1, 2, 4], "b": [4, 6, 9], "c": [8, 9, 11]}
    runs = [store_run([value], seed, kind) for kind in values for seed, value in enumerate(values[kind])]
    rows = Comparison.from_runs([*runs, store_run([4], 0, "b")], ["mean"]).tables[1].rows
    expected = [stats.ttest_ind(values[kind], values["a"], equal_var=False).pvalue for kind in "bc"]
    assert [(row["seeds"], row["difference"]) for row in rows] == [("3 and 3", pytest.approx(gain)) for gain in (4, 7)]
    assert [row["p"] for row in rows] == pytest.approx(expected, abs=0.003)
    assert [row["p (Holm)"] for row in rows] == [rows[0]["p"], 2 * rows[1]["p"]]


def test_comparison_skips_paired_test_for_different_items(store_run):
    comparison = Comparison.from_runs([store_run([1, 2]), store_run([2, 3], item_prefix="x")], ["score"])
    assert (len(comparison.tables), "same items" in comparison.notes[0]) == (1, True)


@pytest.mark.parametrize(
    ("suffix", "expected"),
    [
        ("txt", "=<b>50%_$x"),
        ("csv", ",'=<b>50%_$x"),
        ("tex", r"=\textless{}b\textgreater{}50\%\_\$x"),
        ("html", "=&lt;b&gt;50%"),
    ],
)
def test_write_comparison_escapes_settings(store_run, tmp_path, suffix, expected):
    write_comparison(
        Comparison.from_runs([store_run([1]), store_run([2], kind="=<b>50%_$x")], ["score"]), tmp_path / f"all.{suffix}"
    )
    assert expected in (tmp_path / f"all.{suffix}").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("first_format", "override", "run_counts"),
    [(2, "", [2]), (2, " data.encoding=cp1252", [1, 1]), (3, "", [1, 1])],
    ids=["added default", "overridden", "same format"],
)
def test_comparison_ignores_only_defaults_added_by_later_format(store_run, first_format, override, run_counts):
    first, second = store_run([0, 1]), store_run([1, 1])
    first.record["format"] = first_format
    second.record.update(format=3, command=second.command + override)
    second.record["config"]["data"] = {"encoding": "cp1252"}
    assert [row["runs"] for row in Comparison.from_runs([first, second], ["score"]).tables[0].rows] == run_counts


@pytest.mark.usefixtures("no_minimum_test_size")
def test_comparison_groups_same_command_across_formats(lexsem, tmp_path, monkeypatch):
    stored_runs = [StoredRun.read(path) for path in sorted(STORED_DIRECTORY.glob("*/sweep/0"))]
    monkeypatch.chdir(stored_runs[0].directory.parents[1])
    lexsem(*shlex.split(stored_runs[0].command)[1:], f"hydra.run.dir={tmp_path}")
    current_run = StoredRun.read(tmp_path)
    # A run stores absolute paths, which were made relative in the fixtures.
    current_run.record["config"]["data"]["path"] = stored_runs[0].config["data"]["path"]
    for stored_run in stored_runs:
        runs_table, tests_table = Comparison.from_runs([stored_run, current_run], ["score"]).tables
        [row] = runs_table.rows
        assert (row["runs"], row["score"]) == (2, stored_run.metrics["score"])
        assert [(test["difference"], test["p"]) for test in tests_table.rows] == [(0, 1)]
