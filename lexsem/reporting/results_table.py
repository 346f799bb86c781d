"""A Markdown table that compares the metrics of runs with the published ones."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from lexsem.checkpoints.stored_runs import StoredRun
from lexsem.errors import InputError
from lexsem.reporting.published import PublishedResult, load_published_results
from lexsem.runtime.storage import write_atomically

START_MARKER, END_MARKER = "<!-- lexsem results -->", "<!-- end of lexsem results -->"
_HEADER = ["Thesis", "Metric", "Published", "Measured", "Command and differences"]
_MARKUP = re.compile(r"[\\`*\[\]<>&|~]|(?<!\w)_|_(?!\w)")


def build_results_table(runs: Sequence[StoredRun]) -> str:
    """Returns the Markdown table of all published results and the runs that are comparable with them.

    Of several runs with the same command, the last to finish is used. A result without a run shows the command for it.
    """
    finished_runs = sorted((run for run in runs if run.finished), key=lambda run: run.modification_time)
    rows = [_HEADER, ["---", "---", "--:", "---", "---"]]
    for published in load_published_results():
        runs_by_command = {run.command: run for run in finished_runs if published.applies_to(run.config)}
        measured_rows = [row for _, run in sorted(runs_by_command.items()) for row in _build_rows(published, run)]
        rows += measured_rows or [[published.source, "", "", "not run", _format_code_span(published.command)]]
    return "".join(f"| {' | '.join(row)} |\n".replace("|  |", "| |").replace("|  |", "| |") for row in rows)


def _build_rows(published: PublishedResult, run: StoredRun) -> Iterator[list[str]]:
    source, description = (
        published.source,
        f"{_format_code_span(run.command)} {_escape_markdown(published.describe_differences(run.config))}".strip(),
    )
    for key, published_value in published.metrics.items():
        if key in run.metrics:
            digits = 3 if "." in published_value else 0
            interval = " to ".join(f"{bound:.{digits}f}" for bound in run.record.get("intervals", {}).get(key, ()))
            yield [
                source,
                _format_code_span(key),
                published_value,
                f"{run.metrics[key]:.{digits}f}" + f" ({interval})" * bool(interval),
                description,
            ]
            source = description = ""


def _escape_markdown(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", " ".join(text.split()))


def _format_code_span(text: str) -> str:
    text = " ".join(text.split()).replace("|", r"\|")
    fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    return f"{fence} {text} {fence}" if "`" in text else f"`{text}`"


def replace_page_table(table: str, page: Path) -> None:
    """Replaces the text between the two markers of `page` with `table`, and leaves all other bytes unchanged."""
    text = page.read_bytes().decode(errors="surrogateescape") if page.is_file() else ""
    before, _, rest = text.partition(START_MARKER)
    _, end_marker, after = rest.partition(f"\n{END_MARKER}")
    if not end_marker:
        raise InputError(f"{page} must be a file with the lines {START_MARKER} and {END_MARKER} around the table.")
    with write_atomically(page.resolve()) as temporary_path:
        temporary_path.write_bytes(
            f"{before}{START_MARKER}\n\n{table}{end_marker}{after}".encode(errors="surrogateescape")
        )
