"""Writes choices as a table for human annotators."""

import random
from collections.abc import Sequence
from pathlib import Path

from lexsem.corpora.tables.writer import write_table
from lexsem.records import Choice


def write_annotation_table(choices: Sequence[Choice], path: Path) -> None:
    """Writes `choices` in random order, with empty columns for the answers.

    The column `options` has the two words in random order, for annotators from whom `target` is hidden.
    """
    rng = random.Random(0)
    rows = (
        {
            "contexts": "\n".join(choice.contexts),
            "options": " / ".join(rng.sample([choice.target, choice.distractor], 2)),
            **dict.fromkeys(("correct", "time", "rating", "annotator")),
            "target": choice.target,
            "distractor": choice.distractor,
            "kind": choice.kind,
        }
        for choice in rng.sample(choices, len(choices))
    )
    write_table(rows, path)
