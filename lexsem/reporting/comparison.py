"""Comparison of runs: the settings that differ, metrics aggregated over seeds, and a paired test."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean, stdev
from typing import Any, Self

from lexsem.checkpoints.stored_runs import StoredRun
from lexsem.errors import InputError
from lexsem.reporting.comparison_tests import build_test_table
from lexsem.results import Bars, Table

_IGNORED_KEY_PREFIXES = ("description", "logger.", "jobs", "trials_at_once", "callbacks.progress_bar", "predictions.")


@dataclass(frozen=True)
class Comparison:
    """The table of runs and any table of paired tests, a bar chart for each metric, and notes for the reader."""

    tables: list[Table]
    plots: list[Bars]
    notes: list[str]

    @classmethod
    def from_runs(cls, runs: Sequence[StoredRun], metrics: Sequence[str]) -> Self:
        """Compares `runs` on `metrics`, with one row for each group of runs that differ only in their seeds.

        If all runs monitor the same validation metric, the rows are sorted by it, best first. Each group is
        tested against that of the first run, and two runs that are the only group are tested against each other.

        Raises:
            InputError: No run has finished, or no run has one of `metrics`.
        """
        finished_runs = [run for run in runs if run.finished]
        if not finished_runs:
            raise InputError(f"None of these {len(runs)} runs has finished.")
        for metric in metrics:
            if not any(metric in run.metrics for run in finished_runs):
                available_metrics = ", ".join(list(finished_runs[0].metrics)[:30])
                raise InputError(f"No run has the metric {metric!r}. The first has: {available_metrics}.")
        monitors = {tuple(run.config.get("monitor", {}).values()) for run in finished_runs}
        monitor, mode = next(iter(monitors)) if len(monitors) == 1 and all(monitors) else ("", "")
        monitor = monitor.replace("/", "_")
        column_metrics = list(
            dict.fromkeys([*[monitor] * all(monitor in run.metrics for run in finished_runs), *metrics])
        )
        groups = _group_by_settings(finished_runs)
        rows = [_build_row(settings, group, column_metrics) for settings, group in groups]
        if monitor in column_metrics:
            rows.sort(key=lambda row: row[monitor], reverse=mode == "max")
        rows = [{key: row[key] for key in row if any(other[key] is not None for other in rows)} for row in rows]

        notes = [
            f"Excluded, since it has not finished: {run.directory}{_format_failure(run)}"
            for run in runs
            if not run.finished
        ]
        if len({run.record.get("score") for run in finished_runs} - {None}) > 1 and "score" in metrics:
            notes.append("The score is not the same metric in all these runs.")
        tested_groups = [_select_distinct_seeds(group) for _, group in groups]
        if len(finished_runs) == 2:
            tested_groups = [[run] for run in finished_runs]
        test_table, test_notes = build_test_table(tested_groups, list(dict.fromkeys(metrics)))
        tables = [table for table in (Table("Runs", rows), test_table) if table.rows]
        return cls(tables, [_build_bar_chart(rows, metric) for metric in metrics], notes + test_notes)


def _select_distinct_seeds(runs: Sequence[StoredRun]) -> list[StoredRun]:
    """Returns the first run with each seed, since a repeated run is not an independent sample."""
    run_by_seeds: dict[str, StoredRun] = {}
    for run in runs:
        seeds = sorted((key, value) for key, value in _flatten_config(run.config) if _is_replication_seed(key))
        run_by_seeds.setdefault(_serialize_value(seeds), run)
    return list(run_by_seeds.values())


def _group_by_settings(runs: Sequence[StoredRun]) -> list[tuple[dict[str, Any], list[StoredRun]]]:
    """Returns the distinguishing settings and the runs of each group that differs only in seeds.

    A key is omitted if it partitions the runs in the same way as an earlier key, unless the user overrode it.
    """
    flat_configs = [dict(_flatten_config(run.config)) for run in runs]
    override_keys = {
        argument.partition("=")[0].lstrip("+") for run in runs for argument in run.command.replace("'", "").split()
    }
    keys = {
        key
        for config in flat_configs
        for key in config
        if not _is_replication_seed(key) and not key.startswith(_IGNORED_KEY_PREFIXES)
    }
    columns: dict[str, str] = {}
    for key in sorted(keys, key=lambda key: (key not in override_keys, key.count("."), key)):
        if key not in override_keys and _is_added_default(key, runs, flat_configs):
            continue
        values = [_serialize_value(config.get(key)) for config in flat_configs]
        partition = str([values.index(value) for value in values])
        # Command-line overrides are sorted first, so they are shown instead of the settings derived from them.
        if len(set(values)) > 1 and (key in override_keys or partition not in columns.values()):
            columns[key] = partition
    groups: dict[str, tuple[dict[str, Any], list[StoredRun]]] = {}
    for run, config in zip(runs, flat_configs, strict=True):
        settings = {key: config.get(key) for key in columns}
        groups.setdefault(_serialize_value(settings), (settings, []))[1].append(run)
    return list(groups.values())


def _is_added_default(key: str, runs: Sequence[StoredRun], flat_configs: Sequence[Mapping[str, Any]]) -> bool:
    """Returns whether `key` is absent only from runs of earlier formats, and has one value in all other runs."""
    pairs = list(zip(runs, flat_configs, strict=True))
    first_version = min(run.initial_format_version for run, config in pairs if key in config)
    values = {_serialize_value(config[key]) for config in flat_configs if key in config}
    return len(values) == 1 and all(
        key in config or run.initial_format_version < first_version for run, config in pairs
    )


def _serialize_value(value: Any) -> str:
    """Returns `value` as JSON in which 1 and 1.0 are equal, since format 2 stores a float setting as it was typed."""
    return json.dumps(json.loads(json.dumps(value), parse_float=_parse_number))


def _parse_number(text: str) -> int | float:
    return int(number) if (number := float(text)).is_integer() else number


def _is_replication_seed(key: str) -> bool:
    """Returns whether runs that differ in `key` are averaged. `split_seed` and a pairing seed select test items."""
    return key.rpartition(".")[2] == "seed" and not key.endswith("pairing.seed")


def _flatten_config(node: Any, prefix: str = "") -> Iterator[tuple[str, Any]]:
    if isinstance(node, list) and prefix.endswith("betas."):
        node = dict(enumerate(node))
    if isinstance(node, dict):
        for key, value in node.items():
            yield from _flatten_config(value, f"{prefix}{key}.")
    else:
        yield prefix[:-1], node


def _build_row(settings: Mapping[str, Any], runs: Sequence[StoredRun], metrics: Sequence[str]) -> dict[str, Any]:
    row = {"run": str(runs[0].directory)} | {key: "null" if value is None else value for key, value in settings.items()}
    row["runs"] = len(runs)
    for metric in metrics:
        values = [run.metrics[metric] for run in runs if metric in run.metrics]
        row |= {metric: fmean(values) if values else None, f"{metric} sd": stdev(values) if len(values) > 1 else None}
    return row


def _format_failure(run: StoredRun) -> str:
    return f" ({run.error.splitlines()[-1]})" if run.error else ""


def _build_bar_chart(rows: Sequence[Mapping[str, Any]], metric: str) -> Bars:
    rows = [row for row in rows if row[metric] is not None]
    settings = list(rows[0])[1 : list(rows[0]).index("runs")]
    cells = Table("", [{key: row[key] for key in settings} for row in rows]).format_cells()
    names = [
        ", ".join(row_cells)[-60:] if 0 < len(row_cells) <= 3 else row["run"][-40:]
        for row_cells, row in zip(cells, rows, strict=True)
    ]
    error_bars = {"": [row.get(f"{metric} sd") or 0 for row in rows]}
    return Bars(
        f"{metric}, with its standard deviation over seeds",
        metric,
        names,
        {"": [row[metric] for row in rows]},
        {},
        error_bars,
    )
