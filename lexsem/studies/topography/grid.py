"""Every meaning distance against every form distance, under each control, over several samples of texts."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from lexsem.bounds import NonNegativeInt, Seed
from lexsem.corpora.corpus import Corpus
from lexsem.corpora.parses import read_parses
from lexsem.corpora.resources import StudyData
from lexsem.corpora.wordforms import split_tokens
from lexsem.errors import InputError, abbreviate_text, validate_choice
from lexsem.metrics.distances import (
    FORM_DISTANCES,
    MEANING_DISTANCES,
    TREE_DISTANCES,
    compute_form_distances,
    compute_meaning_distances,
    compute_tree_distances,
)
from lexsem.metrics.mantel import Correlation, mantel
from lexsem.records import Parse
from lexsem.results import Bars, Estimate, Figure, Result, Table

MIN_ITEMS, MAX_ITEMS = 4, 10_000
CONTROLS = {"stop_words": "without stop words", "synonyms": "synonyms merged", "paraphrases": "with paraphrases"}


class Cell(NamedTuple):
    """One Mantel test of the grid. An empty `vectors` is the study's encoder, and an empty `control` is none."""

    vectors: str
    control: str
    meaning: str
    form: str


@dataclass
class Grid:
    """Accumulates Mantel tests. Only a cell's first sample is permuted, and the others give the spread.

    Attributes:
        meaning: The distances between vectors.
        form: The distances between texts.
        controls: Keys of `CONTROLS`.
        method: The correlation.
        permutations: The number of permutations for the p-value. With 0 there is none.
        parses: For tree distances, a table with the columns `text` and `parse`.
        seed: Seeds the permutations.
    """

    meaning: Sequence[str] = ("cosine", "euclidean")
    form: Sequence[str] = FORM_DISTANCES
    controls: Sequence[str] = ()
    method: Correlation = "pearson"
    permutations: NonNegativeInt = 999
    parses: str | None = None
    seed: Seed = 0
    _tests: dict[Cell, list[tuple[float, float, float]]] = field(default_factory=dict, init=False)

    def __post_init__(self) -> None:
        for setting, choices in (
            ("meaning", MEANING_DISTANCES),
            ("form", FORM_DISTANCES + TREE_DISTANCES),
            ("controls", CONTROLS),
        ):
            requested = getattr(self, setting) or ()
            names = [requested] if isinstance(requested, str) else requested
            setattr(self, setting, [validate_choice(f"study.grid.{setting}", name, choices) for name in names])
        validate_choice("study.grid.method", self.method, Correlation)
        if not (self.meaning and self.form) or self.permutations < 0:
            raise InputError("study.grid needs a meaning distance, a form distance, and permutations of 0 or more.")
        if set(self.form) & set(TREE_DISTANCES) and not self.parses:
            raise InputError("Tree distances need study.grid.parses=FILE, a table with the columns text and parse.")

    def load_resources(self, data: StudyData, size: int) -> None:
        """Loads what the controls need. A control whose resource the language lacks is omitted and counted."""
        if not MIN_ITEMS <= size <= MAX_ITEMS:
            raise InputError(f"study.size must be from {MIN_ITEMS} to {MAX_ITEMS:,}.")
        self._trees: dict[str, Parse] = dict(data.read(Corpus(read_parses, path=self.parses))) if self.parses else {}
        self._stop_words = data.get_stop_words() if "stop_words" in self.controls else set()
        self._wordnet = data.get_wordnet() if "synonyms" in self.controls else None
        for control, resource in (("stop_words", self._stop_words), ("synonyms", self._wordnet)):
            if control in self.controls and not resource:
                data.ledger.note(f"control omitted, since data.language has no resource for it: {control}")

    def add_sample(self, vectors: Mapping[str, np.ndarray], texts: Sequence[str], control: str = "") -> None:
        """Tests `texts` against each encoder's [texts, dim] `vectors`. Without `control`, applies those on words."""
        if len(texts) < MIN_ITEMS:
            raise InputError(f"Only {len(texts)} items have a vector. Use more data, or another encoder.")
        meanings = {
            (name, kind): compute_meaning_distances(matrix, kind)
            for name, matrix in vectors.items()
            for kind in self.meaning
        }
        forms = {(control, kind): matrix for kind, matrix in self.compare_forms(texts, self.form).items()}
        if not control:
            word_distances = [kind for kind in self.form if kind in FORM_DISTANCES]
            for name, controlled_texts in self._apply_controls(list(map(split_tokens, texts))).items():
                forms |= {
                    (name, kind): matrix
                    for kind, matrix in compute_form_distances(controlled_texts, word_distances).items()
                }
        cells = [Cell(name, form_control, meaning, form) for name, meaning in meanings for form_control, form in forms]
        permutations = 0 if cells[0] in self._tests else self.permutations
        test = mantel(list(meanings.values()), list(forms.values()), self.method, permutations, self.seed)
        for cell, *values in zip(cells, *(part.ravel().tolist() for part in test), strict=True):
            self._tests.setdefault(cell, []).append((values[0], values[1], values[2]))

    def compare_forms(self, texts: Sequence[str], kinds: Sequence[str]) -> dict[str, np.ndarray]:
        """Returns a [texts, texts] distance matrix for each of `kinds`."""
        distances = compute_form_distances(
            list(map(split_tokens, texts)), [kind for kind in kinds if kind in FORM_DISTANCES]
        )
        if tree_kinds := [kind for kind in kinds if kind in TREE_DISTANCES]:
            if missing_text := next((text for text in texts if text not in self._trees), None):
                raise InputError(f"{self.parses} has no parse of {abbreviate_text(missing_text)}.")
            distances |= compute_tree_distances([self._trees[text] for text in texts], tree_kinds)
        return {kind: distances[kind] for kind in kinds}

    def _apply_controls(self, texts: list[list[str]]) -> dict[str, list[list[str]]]:
        controlled_texts = {}
        if self._stop_words:
            controlled_texts["stop_words"] = [[word for word in text if word not in self._stop_words] for text in texts]
        if self._wordnet:
            controlled_texts["synonyms"] = [list(map(self._wordnet.get_primary_synonym, text)) for text in texts]
        return controlled_texts

    def build_result(self) -> Result:
        """Returns all tests. `score` is the first encoder's uncontrolled correlation for the first two distances."""
        metrics, rows = [], []
        details: dict[str, float] = {}
        for cell, samples in self._tests.items():
            (r, p, margin), key = np.transpose(samples), "_".join(filter(None, (cell.meaning, cell.form, *cell[:2])))
            details |= {f"r_{key}": float(r.mean()), f"p_{key}": float(p[0])}
            row: dict[str, Any] = cell._asdict() | {"r": r.mean(), "p": p[0], "deviation": r.std(), "samples": len(r)}
            rows.append({name: None if value != value else value for name, value in row.items()})
            if not cell.control:
                label = ", ".join(filter(None, (cell.vectors, _format_distances(cell))))
                metrics.append(
                    Figure(f"r_{key}", f"Mantel's r: {label}", Estimate.from_margin(r.mean(), margin.mean()))
                )
        plots = [self._plot_correlations(vectors) for vectors in dict.fromkeys(cell.vectors for cell in self._tests)]
        empty_labels = {"vectors": "trained", "control": "none"}
        table_rows = [
            {
                key: value or empty_labels.get(key, value)
                for key, value in row.items()
                if any(other[key] for other in rows)
            }
            for row in rows
        ]
        return Result(metrics, rows, details, list(plots), [Table("All tests", table_rows)])

    def _plot_correlations(self, vectors: str) -> Bars:
        means = {cell: np.mean(samples, axis=0)[0] for cell, samples in self._tests.items() if cell.vectors == vectors}
        pairs = [cell for cell in means if not cell.control]
        series = {
            CONTROLS.get(control, "no control"): [means.get(cell._replace(control=control), np.nan) for cell in pairs]
            for control in dict.fromkeys(cell.control for cell in means)
        }
        title = f"Topographic similarity{', ' + vectors if vectors else ''}"
        return Bars(title, f"Mantel's r ({self.method.capitalize()})", list(map(_format_distances, pairs)), series)


def _format_distances(cell: Cell) -> str:
    return f"{cell.meaning} and {cell.form.replace('_', ', ')}"
