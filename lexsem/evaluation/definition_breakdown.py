"""Averages the scores of generated glosses by their headwords' part of speech and frequency."""

from collections import Counter
from collections.abc import Mapping, Sequence

import numpy as np

from lexsem.corpora.resources import StudyData
from lexsem.corpora.wordforms import get_word_class
from lexsem.records import DefinedUsage
from lexsem.results import Result, Table

_FREQUENCY_BANDS = {"rare": 2.0, "middling": 4.0, "common": np.inf}  # The exclusive upper bounds, on the Zipf scale.
_MAX_WORD_CLASSES = 12


def add_breakdowns(
    result: Result, items: Sequence[DefinedUsage], columns: Mapping[str, np.ndarray], language: str | None
) -> None:
    """Adds the mean of each column in each group to `result`, as tables and as details such as `rouge_l_noun`.

    Args:
        result: Is modified in place.
        items: The tested items.
        columns: Scores by name, each [items].
        language: The language code of the word frequencies. If it has none, that breakdown is omitted.
    """
    word_classes = [get_word_class(item.pos) for item in items]
    frequent_classes = [name for name, _ in Counter(filter(None, word_classes)).most_common(_MAX_WORD_CLASSES)]
    _add_group_means(result, "part of speech", frequent_classes, np.array(word_classes, dtype=object), columns)
    frequencies = StudyData([], language=language).get_frequencies([item.headword for item in items])
    if frequencies is not None:
        bands = list(_FREQUENCY_BANDS)
        item_bands = np.array(bands)[np.digitize(frequencies, list(_FREQUENCY_BANDS.values()))]
        _add_group_means(result, "frequency", bands, item_bands, columns)


def _add_group_means(
    result: Result, title: str, groups: Sequence[str], item_groups: np.ndarray, columns: Mapping[str, np.ndarray]
) -> None:
    rows = []
    for group in groups:
        if (mask := item_groups == group).any():
            means = {name: float(np.mean(values[mask])) for name, values in columns.items()}
            rows.append({title: group, "items": int(mask.sum()), **means})
            result.details |= {f"{name}_{group}": mean for name, mean in means.items()}
    if rows:
        result.tables.append(Table(f"By {title}", rows))
