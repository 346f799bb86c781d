"""The contexts in which a model most prefers the target, or the distractor (Mickus 2022, 5.4.4)."""

from dataclasses import replace
from functools import partial

import numpy as np

from lexsem.bounds import NonNegativeInt, PositiveInt, Seed
from lexsem.corpora.resources import StudyData
from lexsem.encoders.base import BaseEncoder
from lexsem.metrics.bootstrap import bootstrap
from lexsem.records import BLANK, Text, require_record_type
from lexsem.results import Figure, Plot, Result, Table
from lexsem.studies.preference.annotation import write_annotation_table
from lexsem.studies.preference.contexts import ContextIndex
from lexsem.studies.preference.pairs import PairSelector
from lexsem.studies.preference.scorers import build_encoder_scorers, compute_margins

_MAX_TABLE_ROWS = 60


def select_extreme_contexts(
    encoder: BaseEncoder,
    data: StudyData,
    pairs: PairSelector,
    count: NonNegativeInt = 5,
    most_contexts: PositiveInt = 100,
    seed: Seed = 0,
) -> Result:
    """Selects each pair's contexts with the highest and the lowest margins. No sentence is selected twice.

    Args:
        encoder: The model that scores the contexts.
        data: Running text.
        pairs: Selects the pairs of words.
        count: The maximum number of contexts at each extreme, for each pair.
        most_contexts: The maximum number of contexts that are scored for each pair.
        seed: Selects the pairs and the scored contexts.

    Returns:
        The mean of the highest margins as the primary metric, and the selected contexts as `items.xlsx`.
    """
    require_record_type(data.records, Text)
    scorer = next(iter(build_encoder_scorers(encoder).values()))
    context_index = ContextIndex(
        dict.fromkeys(sentence for text in data.records for sentence in text.sentences), data.language, seed
    )
    choices = pairs.build_choices(data, context_index, 2, most_contexts, encoder)
    selected_sentences: set[str] = set()
    rows, selected_choices = [], []
    for choice, margins in zip(choices, compute_margins(scorer, choices), strict=True):
        sentences = [context.replace(BLANK, choice.target) for context in choice.contexts]
        ranking = np.argsort(-margins, kind="stable").tolist()
        unused_indices = [index for index in ranking if sentences[index] not in selected_sentences]
        for effect, indices in (("helps", unused_indices), ("misleads", unused_indices[::-1])):
            for index in indices[: min(count, len(unused_indices) // 2)]:
                selected_sentences.add(sentences[index])
                selected_choices.append(replace(choice, contexts=(choice.contexts[index],)))
                rows.append(
                    {"id": choice.id, "target": choice.target, "distractor": choice.distractor, "effect": effect}
                    | {"margin": float(margins[index]), "context": choice.contexts[index]}
                )
    margins_by_effect = {
        effect: np.array([row["margin"] for row in rows if row["effect"] == effect]) for effect in ("helps", "misleads")
    }
    highest_mean, lowest_mean = (bootstrap(np.mean, margins) for margins in margins_by_effect.values())
    metrics = [
        Figure("margin_helpful", "Mean margin, most helpful contexts", highest_mean),
        Figure("margin_misleading", "Mean margin, most misleading contexts", lowest_mean),
    ]
    plot = Plot.histogram("Margins of the selected contexts", "target minus distractor log score", margins_by_effect)
    table_rows = [{key: value for key, value in row.items() if key != "id"} for row in rows[:_MAX_TABLE_ROWS]]
    result = Result(metrics, rows, {"items": len(selected_choices)}, [plot], [Table("Contexts", table_rows)])
    result.files["items.xlsx"] = partial(write_annotation_table, selected_choices)
    return result
