"""Stores bootstrap replicates, and tests runs against each other.

Runs on the same items use the same resamples, so their replicates are paired.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from lexsem.checkpoints.stored_runs import StoredRun
from lexsem.metrics.significance import Difference, SeedResults, compare_settings
from lexsem.results import MIN_PAIRED_TEST_ROWS, Resampled, Result
from lexsem.runtime.storage import compute_fingerprint

_RESAMPLES_FILE = "resamples.npz"
# The fields of a prediction that identify its item, and do not depend on the model.
_ITEM_FIELDS = ("id", "word", "example", "gloss", "text", "text1", "text2", "label", "target", "distractor", "contexts")
# These suffice where all rows have them, since another system's table may lack the ids and the examples.
_SENSE_FIELDS = ("word", "gloss")
_FINGERPRINT_KINDS = ("items", "senses")


class _StoredReplicates(NamedTuple):
    replicates: np.ndarray
    fingerprints: set[str]


def write_resamples(result: Result, directory: Path) -> None:
    """Writes the replicates of each bootstrapped metric to `resamples.npz`, with fingerprints of the test items."""
    items = [[row[field] for field in _ITEM_FIELDS if field in row] for row in result.predictions]
    if not any(items):
        return
    fingerprints = {"items": compute_fingerprint(items)}
    senses = [[row.get(field) for field in _SENSE_FIELDS] for row in result.predictions]
    if all(map(all, senses)):
        fingerprints["senses"] = compute_fingerprint(senses)
    arrays: dict[str, Any] = {}
    for key, estimate in [
        ("score", result.figures[0].estimate),
        *((metric.key, metric.estimate) for metric in result.figures),
    ]:
        if isinstance(estimate, Resampled) and estimate.row_count >= MIN_PAIRED_TEST_ROWS:
            arrays[key] = estimate.replicates
            for kind, fingerprint in fingerprints.items():
                arrays[f"{key} {kind}"] = compute_fingerprint(fingerprint, estimate.row_count)
    np.savez(directory / _RESAMPLES_FILE, **arrays)


def run_paired_test(first: Sequence[StoredRun], second: Sequence[StoredRun], metric: str) -> Difference | None:
    """Tests the difference in `metric`, `second` minus `first`. Each argument has one run for each seed of a setting.

    Returns:
        The result of `compare_settings`. None if a run has no replicates of `metric` on the items of the others, or if
        `metric` is `score` and that is not the same metric in all runs.
    """
    runs = [*first, *second]
    if metric == "score" and len({run.record.get("score") for run in runs} - {None}) > 1:
        return None
    stored = [item for run in runs if (item := _read_replicates(run, metric))]
    if len(stored) < len(runs) or not set.intersection(*(item.fingerprints for item in stored)):
        return None
    values, replicates = np.array([run.metrics[metric] for run in runs]), np.array([item.replicates for item in stored])
    boundary = len(first)
    return compare_settings(
        SeedResults(values[:boundary], replicates[:boundary]), SeedResults(values[boundary:], replicates[boundary:])
    )


def _read_replicates(run: StoredRun, metric: str) -> _StoredReplicates | None:
    if metric not in run.metrics or not (run.directory / _RESAMPLES_FILE).exists():
        return None
    with np.load(run.directory / _RESAMPLES_FILE) as archive:
        if metric not in archive:
            return None
        keys = (f"{metric} {kind}" for kind in _FINGERPRINT_KINDS)
        return _StoredReplicates(archive[metric], {str(archive[key]) for key in keys if key in archive})
