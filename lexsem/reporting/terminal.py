"""The summary that is printed at the end of a run."""

from pathlib import Path

from rich import box
from rich.console import Console
from rich.table import Table as RichTable

from lexsem.reporting.report import Report
from lexsem.results import Table

_MAX_SAMPLE_ROWS = 5


def print_summary(report: Report, run_directory: Path) -> None:
    """Prints the start of the report's first table, the data notes, the metrics, the baselines and `run_directory`."""
    # Without markup, a gloss's "[bold]" stays text.
    console = Console(markup=False, emoji=False, highlight=False)
    # Samples come first, since long ones would push the metrics off the screen.
    for table in [section for section in report.list_sections() if isinstance(section, Table)][:1]:
        console.print(build_rich_table(Table(table.title, table.rows[:_MAX_SAMPLE_ROWS])))
    console.print(f"\n{report.title}", style="bold")
    console.print("\n".join(report.format_data_notes()))
    console.print(build_rich_table(report.build_metric_table()))
    for note in report.format_published_notes():
        console.print(note)
    for system_table in report.list_system_tables():
        console.print(_build_system_table(system_table))
        console.print(f"\n{system_table.verdict}", style="bold")
        console.print("\n".join(map(_clean_text, system_table.notes)))
    console.print(f"Run directory: {run_directory}", soft_wrap=True)


def build_rich_table(table: Table) -> RichTable:
    """Returns `table` for the terminal, with whitespace collapsed and control characters removed."""
    rich_table = RichTable(*table.rows[0], title=table.title, title_justify="left", box=box.SIMPLE_HEAD)
    for row in table.format_cells():
        rich_table.add_row(*map(_clean_text, row))
    return rich_table


def _build_system_table(table: Table) -> RichTable:
    """Returns `table` transposed, since a column for each metric would not fit in 80 characters."""
    _, *metric_titles = table.rows[0]
    system_titles, *metric_rows = zip(*table.format_cells(), strict=True)
    rich_table = RichTable("metric", title=table.title, title_justify="left", box=box.SIMPLE_HEAD, padding=(0, 1, 0, 0))
    for title in system_titles:
        rich_table.add_column(title.replace(" ", "\n"), justify="right")
    for title, cells in zip(metric_titles, metric_rows, strict=True):
        rich_table.add_row(title, *cells)
    return rich_table


def _clean_text(text: str) -> str:
    return "".join(filter(str.isprintable, " ".join(text.split())))
