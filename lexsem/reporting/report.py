"""A result with the context that its report shows: command, config, data sources and published metrics."""

import math
from dataclasses import dataclass
from datetime import date
from importlib.metadata import version
from typing import Any

import yaml

from lexsem.checkpoints.stored_runs import get_tested_split
from lexsem.corpora import catalog
from lexsem.corpora.corpus import Corpus
from lexsem.evaluation.system_table import SystemTable
from lexsem.reporting.published import PublishedResult, load_published_results
from lexsem.results import Chart, Result, Table


@dataclass(frozen=True)
class Report:
    """The content of a run's report. `encoder` is the name of the encoder that a study used, if any."""

    result: Result
    corpus: Corpus[Any]
    config: dict[str, Any]
    command: str
    encoder: str = ""

    @property
    def title(self) -> str:
        model, split = self.encoder or self.config.get("model", {}).get("name"), get_tested_split(self.config)
        subject = f"{model} on " if model else ""
        return f"{self.config['name']}: {subject}{self.corpus.title}" + f", {split} split" * (split != "test")

    def build_metric_table(self) -> Table:
        """Returns the table of metrics with their intervals, and with the published values that apply to this run.

        The metrics of baselines that a `SystemTable` shows are omitted.
        """
        rows, published = (
            [],
            {key: value for entry in self._find_published_results() for key, value in entry.metrics.items()},
        )
        baseline_keys = {key for table in self.list_system_tables() for key in table.baseline_keys} - published.keys()
        for metric in self.result.figures:
            if metric.key in baseline_keys:
                continue
            value, low, high = (_format_number(number, metric.estimate.value) for number in metric.estimate)
            row = {"metric": metric.label, "value": value, "95% interval": f"{low} to {high}" * (low != high)}
            rows.append(row | ({"published": published.get(metric.key, "")} if published else {}))
        rows[0]["metric"] += " (score)"
        return Table("Metrics", rows)

    def format_published_notes(self) -> list[str]:
        """Returns, for each applicable published result, its citation and how its setup differs from this run."""
        return [
            f"Published: {entry.citation}. {entry.describe_differences(self.config)}".strip()
            for entry in self._find_published_results()
        ]

    def _find_published_results(self) -> list[PublishedResult]:
        keys = {metric.key for metric in self.result.figures}
        return [
            entry for entry in load_published_results() if entry.applies_to(self.config) and keys & entry.metrics.keys()
        ]

    def list_system_tables(self) -> list[SystemTable]:
        """Returns the tables that compare the model with baselines, which are displayed next to the metrics."""
        return [table for table in self.result.tables if isinstance(table, SystemTable)]

    def list_sections(self) -> list[Chart | Table]:
        """Returns the charts and the other non-empty tables in display order."""
        tables = [table for table in self.result.tables if not isinstance(table, SystemTable)]
        sections = [*self.result.plots, *tables, *self.result.sections]
        return [section for section in sections if not isinstance(section, Table) or section.rows]

    def format_provenance(self) -> str:
        """Returns the lexsem version, the seed and today's date."""
        return f"lexsem {version('lexsem')}, seed {self.config.get('seed')}, {date.today()}"

    def format_config(self) -> str:
        """Returns the config as YAML."""
        return yaml.safe_dump(self.config, allow_unicode=True, sort_keys=False, default_flow_style=None)

    def get_datasets(self) -> list[catalog.DataSet]:
        """Returns the catalog entries of the public data sets that the run read."""
        return [catalog.get_dataset(name) for name in self.corpus.ledger.datasets]

    def format_data_notes(self) -> list[str]:
        """Returns the counts of rows read and dropped, followed by the ledger's notes."""
        return [self.corpus.ledger.format_summary(), *self.corpus.ledger.format_notes()]


def _format_number(value: float, reference: float) -> str:
    """Formats `value` with the precision that suits `reference`, so that an interval matches its estimate."""
    if math.isnan(value):
        return "undefined"
    if 0 < abs(reference) < 0.01:
        return f"{value:.3g}"
    omit_decimals = abs(reference) > 1 and (float(reference).is_integer() or abs(reference) >= 1000)
    return f"{value:,.{0 if omit_decimals else 3 if abs(reference) <= 1 else 2}f}"
