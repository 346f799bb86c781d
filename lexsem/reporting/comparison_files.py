"""Writes a `Comparison` as text, a spreadsheet, LaTeX or HTML."""

from collections.abc import Callable
from pathlib import Path
from typing import TextIO

from rich.console import Console

from lexsem.corpora.tables.writer import write_table
from lexsem.errors import InputError
from lexsem.reporting.comparison import Comparison
from lexsem.reporting.terminal import build_rich_table
from lexsem.results import Table
from lexsem.runtime.storage import write_atomically

_LATEX_ESCAPES = str.maketrans(
    {character: f"\\{character}" for character in "&%$#_{}"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}", "[": "{[}", "*": "{*}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", "\n": " "}
)
_CONSOLE_WIDTH = 10_000


def print_comparison(comparison: Comparison, file: TextIO | None = None) -> None:
    """Prints the tables and notes to `file`, or to standard output."""
    # With the terminal's width, rich would truncate the cells of a wide table.
    console = Console(file=file, markup=False, emoji=False, highlight=False, width=_CONSOLE_WIDTH)
    for table in comparison.tables:
        console.print(build_rich_table(table))
    for note in comparison.notes:
        console.print(note)


def write_comparison(comparison: Comparison, path: Path) -> None:
    """Writes `comparison` in the format that the suffix of `path` selects. A spreadsheet has only the table of runs."""
    if path.suffix in (".csv", ".tsv", ".xlsx"):
        return write_table(comparison.tables[0].rows, path)
    if path.suffix not in _WRITERS:
        raise InputError(f"{path} must end in one of: .csv, .tsv, .xlsx, {', '.join(_WRITERS)}.")
    with write_atomically(path) as temporary_path, temporary_path.open("w", encoding="utf-8") as file:
        _WRITERS[path.suffix](comparison, file)


def _write_latex(comparison: Comparison, file: TextIO) -> None:
    file.write("\n".join(map(_format_latex_table, comparison.tables)))


def _format_latex_table(table: Table) -> str:
    """Returns a `tabular` environment, which requires the LaTeX package booktabs."""
    header, *rows = (
        " & ".join(cell.translate(_LATEX_ESCAPES) for cell in row) + r" \\"
        for row in [table.rows[0], *table.format_cells()]
    )
    alignments = "".join("r" if isinstance(cell, int | float) else "l" for cell in table.rows[0].values())
    lines = [rf"\begin{{tabular}}{{{alignments}}}", r"\toprule", header, r"\midrule", *rows, r"\bottomrule"]
    return "\n".join([*lines, r"\end{tabular}", ""])


def _write_html(comparison: Comparison, file: TextIO) -> None:
    from lexsem.reporting.files import render_template

    file.write(render_template("comparison.html", title="Comparison of runs", comparison=comparison))


_WRITERS: dict[str, Callable[[Comparison, TextIO], None]] = {
    ".txt": print_comparison,
    ".tex": _write_latex,
    ".html": _write_html,
}
