"""`lexsem results`."""

from pathlib import Path

from lexsem.checkpoints.stored_runs import StoredRun
from lexsem.reporting.results_table import build_results_table, replace_page_table


def run_command(*directories: str, page: str | None = None) -> None:
    """usage: lexsem results [DIRECTORY...] [page=FILE.md]

    Prints a Markdown table of the theses' results and those of the runs in these directories. A row has the interval,
    the command, and how the thesis's data or model differs. If no run has the metric, it gives the command to run.

      page=FILE.md  writes the table between the lines <!-- lexsem results --> and <!-- end of lexsem results -->
    """
    table = build_results_table(StoredRun.find_in_directories(directories))
    if page:
        replace_page_table(table, Path(page).expanduser())
        print(f"Wrote the table into {page}")
    else:
        print(table, end="")
