"""The evaluator of models that define vectors (Mickus 2022, 4.3.3 and 4.4.1)."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import torch

from lexsem.encoders.transformer.fine_tuned import open_model
from lexsem.errors import InputError
from lexsem.evaluation.codwoe import CodwoeEvaluator
from lexsem.evaluation.definition_metrics import (
    Surprisal,
    build_ngram_metrics,
    build_perplexity_metrics,
    compute_surprisals,
)
from lexsem.metrics.neighbours import find_nearest
from lexsem.models.definitions.protocols import VectorSurprisalModel
from lexsem.records import EmbeddedGloss
from lexsem.results import Result, Table
from lexsem.splits.gloss_vectors import GlossVectorSplits
from lexsem.studies.codwoe import Columns, build_mean_metrics, build_prediction_rows, score_glosses


class VectorDefinitionPrediction(NamedTuple):
    """A model's output for one item.

    Attributes:
        gloss: The generated gloss.
        surprisal: That of the gold gloss, or None if the item has none.
        nearest_gloss: The gloss of the nearest training vector, or None without a gold gloss or a training split.
    """

    gloss: str
    surprisal: Surprisal | None = None
    nearest_gloss: str | None = None


@dataclass(frozen=True, kw_only=True)
class VectorDefinitionEvaluator(CodwoeEvaluator[VectorSurprisalModel, VectorDefinitionPrediction]):
    """Reports perplexity and CoDWoE's metrics. The primary metric is sense-BLEU with `submission`, else perplexity.

    Attributes:
        mover_model: The encoder of MoverScore. None skips that metric.
    """

    model_type = VectorSurprisalModel
    mover_model: str | None = None

    def check_resources(self) -> None:
        if self.mover_model:
            open_model(self.mover_model)

    def has_gold_answer(self, item: EmbeddedGloss) -> bool:
        return item.gloss is not None

    def predict_items(
        self, model: VectorSurprisalModel, splits: GlossVectorSplits, indices: Sequence[int]
    ) -> list[VectorDefinitionPrediction]:
        items, training_items = splits[self.split], splits["train"]
        if not items[0].vectors:
            raise InputError("The test items have no vectors. Use the test file of the defmod track.")
        vectors = splits.stack_vectors([items[index] for index in indices])
        glosses = model.define(vectors)
        if not self.has_gold_answer(items[0]):
            return [VectorDefinitionPrediction(gloss) for gloss in glosses]
        references = [items[index].gloss or "" for index in indices]

        def score_sources(source_indices: Sequence[int]) -> tuple[np.ndarray, np.ndarray]:
            return model.compute_surprisal(splits.stack_vectors([items[index] for index in source_indices]), references)

        surprisals = compute_surprisals(score_sources, indices, [(item.headword, item.gloss or "") for item in items])
        nearest_glosses: list[str | None] = [None] * len(indices)
        if training_items:
            neighbours = find_nearest(torch.from_numpy(vectors), torch.from_numpy(splits.stack_vectors(training_items)))
            nearest_glosses = [training_items[index].gloss or "" for index in neighbours.tolist()]
        return list(map(VectorDefinitionPrediction, glosses, surprisals, nearest_glosses, strict=True))

    def score_gold_items(self, predictions: Sequence[VectorDefinitionPrediction], splits: GlossVectorSplits) -> Result:
        items = splits[self.split]
        references, headwords = [item.gloss or "" for item in items], [item.headword for item in items]
        glosses = [prediction.gloss for prediction in predictions]
        scores = score_glosses(glosses, items, self.mover_model)
        metrics = [*build_mean_metrics(scores, items), *build_ngram_metrics(glosses, references, headwords)]
        columns = {"prediction": glosses, **scores}
        if surprisals := [prediction.surprisal for prediction in predictions if prediction.surprisal]:
            metrics = build_perplexity_metrics(surprisals, references, headwords) + metrics
            columns["nats"], _, columns["tokens"] = zip(*surprisals, strict=True)
        if predictions[0].nearest_gloss is not None:
            nearest_glosses = [prediction.nearest_gloss or "" for prediction in predictions]
            metrics += build_ngram_metrics(
                nearest_glosses, references, headwords, "_nearest_vector", ", gloss of the nearest training vector"
            )
        if self.submission:
            metrics.sort(key=lambda metric: metric.key != "sense_bleu")
        rows = build_prediction_rows(items, columns)
        return Result(metrics, rows, splits.count_items(), tables=[Table.sample(rows, ("word", "gloss", "prediction"))])

    def get_unscored_columns(self, predictions: Sequence[VectorDefinitionPrediction]) -> Columns:
        return {"prediction": [prediction.gloss for prediction in predictions]}

    def build_submission_item(
        self, item: EmbeddedGloss, prediction: VectorDefinitionPrediction, splits: GlossVectorSplits
    ) -> EmbeddedGloss:
        return EmbeddedGloss(item.id, prediction.gloss, {})
