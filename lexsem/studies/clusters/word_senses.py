"""The induced senses of one word, and their distribution over groups of texts."""

from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from textwrap import shorten
from typing import Any

import numpy as np

from lexsem.metrics.change import compute_change_scores
from lexsem.records import Usage
from lexsem.results import Bars, Chart, Table
from lexsem.studies.clusters.clustering import Clustering
from lexsem.studies.clusters.plots import plot_clusters
from lexsem.studies.clusters.words import GroupedUsage

_EXAMPLES_PER_SENSE = 3
_LEGEND_WIDTH = 45  # in characters


@dataclass
class WordSenses:
    """A word's usages, clustered into senses.

    Attributes:
        word: The headword.
        items: The usages that have a vector.
        vectors: [items, dim].
        clustering: Has the sense of each item.
        definitions: The definition of each sense, or None.
    """

    word: str
    items: list[GroupedUsage]
    vectors: np.ndarray
    clustering: Clustering
    definitions: list[str | None] = field(default_factory=list)

    @cached_property
    def usages(self) -> list[Usage]:
        return [item.usage for item in self.items]

    @cached_property
    def groups(self) -> np.ndarray:
        return np.array([item.group for item in self.items], dtype=object)

    def count_senses_by_group(self) -> dict[str, np.ndarray]:
        """Returns each group's number of usages per sense. Groups are sorted, numerically if they are numbers."""
        groups = sorted(set(self.groups) - {None}, key=lambda group: (len(group) if group.isdecimal() else 0, group))
        labels = self.clustering.labels
        return {group: np.bincount(labels[self.groups == group], minlength=labels.max() + 1) for group in groups}

    def compute_changes(self) -> list[dict[str, Any]]:
        """Returns a row of change scores for each two consecutive groups."""
        counts = self.count_senses_by_group()
        vectors = {group: self.vectors[self.groups == group] for group in counts}
        return [
            {"word": self.word, "from": earlier, "to": later}
            | compute_change_scores(vectors[earlier], vectors[later], (counts[earlier], counts[later]))
            for earlier, later in pairwise(counts)
        ]

    def build_prediction_rows(self) -> list[dict[str, Any]]:
        """Returns a row of `predictions.jsonl` for each usage. Senses are numbered from 1."""
        return [
            {"id": item.id, "word": self.word, "text": item.usage.to_marked_text(), "group": item.group}
            | {"sense": label + 1, "definition": self.definitions[label]}
            | ({"pair_ids": item.pair_ids} if item.pair_ids else {})
            for item, label in zip(self.items, self.clustering.labels.tolist(), strict=True)
        ]

    def build_report_sections(self) -> list[Chart | Table]:
        """Returns a table of the senses, a scatter plot, and with several groups, each group's sense distribution."""
        rows = []
        for label, indices in enumerate(self.clustering.sort_members_by_centrality()):
            columns: dict[str, int | str | None] = {"sense": label + 1, "usages": len(indices)}
            if any(self.definitions):
                columns["definition"] = self.definitions[label]
            for index in indices[:_EXAMPLES_PER_SENSE]:
                rows.append(columns | {"typical sentences": self.usages[index].to_marked_text()})
                columns = dict.fromkeys(columns)  # Only a sense's first row describes it.
        names = [
            f"{number}: {shorten(definition or '', _LEGEND_WIDTH)}".rstrip(": ")
            for number, definition in enumerate(self.definitions, start=1)
        ]
        title = f"Senses of {self.word}"
        sections: list[Chart | Table] = [
            Table(title, rows),
            plot_clusters(self.word, self.vectors, self.clustering, names),
        ]
        if len(counts_by_group := self.count_senses_by_group()) > 1:
            fractions = {group: (counts / counts.sum()).tolist() for group, counts in counts_by_group.items()}
            sections.append(Bars(f"{title} in each group", "fraction of the group's usages", names, fractions))
        return sections
