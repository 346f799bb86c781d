"""The significance tests of a comparison: each setting against the first, with Holm's correction."""

from collections.abc import Sequence

from lexsem.checkpoints.stored_runs import StoredRun
from lexsem.metrics.significance import adjust_holm
from lexsem.reporting.resamples import run_paired_test
from lexsem.results import MIN_PAIRED_TEST_ROWS, Table


def build_test_table(groups: Sequence[Sequence[StoredRun]], metrics: Sequence[str]) -> tuple[Table, list[str]]:
    """Tests each group after the first against the first, on each metric. All tests are one family.

    Args:
        groups: For each setting, one run for each of its seeds.
        metrics: Keys of `metrics.json`.

    Returns:
        A table with a row for each test that is possible, and notes for the reader.
    """
    baseline, *others = groups
    tests = [(group, metric, run_paired_test(baseline, group, metric)) for group in others for metric in metrics]
    rows = [
        {"run": str(group[0].directory), "metric": metric, "seeds": f"{len(group)} and {len(baseline)}"}
        | result._asdict()
        for group, metric, result in tests
        if result
    ]
    for row, adjusted_p in zip(rows, adjust_holm([row["p"] for row in rows]).tolist(), strict=True):
        row["p (Holm)"] = adjusted_p
    notes = []
    if len(rows) < len(tests):
        notes.append(
            f"{len(tests) - len(rows)} of {len(tests)} paired tests are omitted. A test needs the same metric, with a "
            f"bootstrap interval, on the same items in all its runs, and at least {MIN_PAIRED_TEST_ROWS} test items or "
            "headwords."
        )
    if any(result and min(len(group), len(baseline)) == 1 for group, _, result in tests):
        notes.append("A setting with one seed is tested as that one run: its variation over seeds is unknown.")
    return Table(f"Paired bootstrap: each setting minus that of {baseline[0].directory}", rows), notes
