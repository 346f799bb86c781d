"""The table that compares a model with baselines."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from lexsem.results import Table


@dataclass(frozen=True)
class SystemTable(Table):
    """A table with a row for each system and a column for each metric. The first row is the model's.

    Attributes:
        number_formats: The format specification of each metric's column.
        baseline_keys: The keys in `metrics.json` of the cells that are not the model's.
        verdict: States on which metrics the model does not beat the trivial systems.
        notes: Describe the systems.
    """

    number_formats: Mapping[str, str]
    baseline_keys: frozenset[str]
    verdict: str
    notes: Sequence[str]

    def format_cells(self) -> list[list[str]]:
        return [
            ["" if cell is None else format(cell, self.number_formats.get(column, "")) for column, cell in row.items()]
            for row in self.rows
        ]
