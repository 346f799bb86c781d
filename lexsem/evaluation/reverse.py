"""The evaluator of reverse dictionaries."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Protocol, runtime_checkable

import numpy as np
import torch
from torch.nn.functional import normalize

from lexsem.errors import InputError
from lexsem.evaluation.codwoe import CodwoeEvaluator
from lexsem.metrics.ranks import rank_by_cosine
from lexsem.metrics.retrieval import build_rank_metrics
from lexsem.records import EmbeddedGloss
from lexsem.results import Figure, Result, Table
from lexsem.splits.gloss_vectors import GlossVectorSplits
from lexsem.studies.codwoe import build_mean_metrics, build_prediction_rows, score_vectors

_BASELINE_SUFFIXES = ("_mean_vector", ", mean-vector predictor")  # Of a metric's key and of its label.
_NEAREST_WORD_COUNT = 5
_PREDICTION_CHUNK_SIZE = 256


@runtime_checkable
class VectorPredictor(Protocol):
    """Predicts a word's vector, of size `dimension`, from a description of its meaning."""

    dimension: int

    def predict(self, descriptions: Sequence[str]) -> np.ndarray:
        """Returns [descriptions, dimension]."""


@dataclass(frozen=True, kw_only=True)
class ReverseEvaluator(CodwoeEvaluator[VectorPredictor, np.ndarray]):
    """Reports the rank of Mickus (2022), Eq. 4.9, and other metrics, each beside that of the mean training vector.

    No metric uses the glosses that a model stores for lookups.
    """

    model_type = VectorPredictor

    def predict_items(
        self, model: VectorPredictor, splits: GlossVectorSplits, indices: Sequence[int]
    ) -> list[np.ndarray]:
        items = [splits[self.split][index] for index in indices]
        if list(splits.dimensions.values()) != [model.dimension]:
            sizes = ", ".join(f"{kind} of size {size}" for kind, size in splits.dimensions.items())
            raise InputError(f"This model predicts one vector of size {model.dimension}, but the data has {sizes}.")
        if items[0].gloss is None:
            raise InputError("The test items have no glosses. Give the test file of the revdict track.")
        return list(model.predict([item.gloss or "" for item in items]))

    def has_gold_answer(self, item: EmbeddedGloss) -> bool:
        return bool(item.vectors)

    def build_submission_item(
        self, item: EmbeddedGloss, prediction: np.ndarray, splits: GlossVectorSplits
    ) -> EmbeddedGloss:
        [kind] = splits.dimensions
        return EmbeddedGloss(item.id, None, {kind: prediction})

    def score_gold_items(self, predictions: Sequence[np.ndarray], splits: GlossVectorSplits) -> Result:
        items = splits[self.split]
        training_items = splits["train"] or items
        predicted_vectors, gold_vectors = np.stack(predictions), splits.stack_vectors(items)
        baseline_vectors = np.broadcast_to(splits.stack_vectors(training_items).mean(axis=0), gold_vectors.shape)
        columns = score_vectors(predicted_vectors, gold_vectors)
        metrics = _interleave_metrics(
            build_mean_metrics(columns, items),
            build_mean_metrics(score_vectors(baseline_vectors, gold_vectors), items, *_BASELINE_SUFFIXES),
        )

        details = splits.count_items()
        new_gloss_mask = np.array([not splits.is_training_gloss(item.gloss or "") for item in items])
        if new_gloss_mask.any():
            details["rank_new_glosses"] = float(columns["rank"][new_gloss_mask].mean())

        sample_columns = ["word", "gloss", "rank"]
        if training_items[0].word and all(item.word for item in items):
            words, word_vectors = splits.compute_word_vectors()
            index_by_word = {word: index for index, word in enumerate(words)}
            headwords = [item.headword for item in items]
            word_indices = np.array([index_by_word[headword] for headword in headwords])
            positions, baseline_positions = (
                rank_by_cosine(vectors, word_vectors, word_indices).closer_counts + 1
                for vectors in (predicted_vectors, baseline_vectors)
            )
            metrics += _interleave_metrics(
                build_rank_metrics(positions, headwords),
                build_rank_metrics(baseline_positions, headwords, *_BASELINE_SUFFIXES),
            )
            nearest_words = _find_nearest_words(predicted_vectors, words, word_vectors)
            columns |= {"position": positions, "prediction": nearest_words}
            details["vocabulary"] = len(words)
            sample_columns = ["word", "gloss", "position", "prediction"]
        rows = build_prediction_rows(items, columns)
        return Result(metrics, rows, details, tables=[Table.sample(rows, sample_columns)])


def _interleave_metrics(model_metrics: list[Figure], baseline_metrics: list[Figure]) -> list[Figure]:
    return list(chain.from_iterable(zip(model_metrics, baseline_metrics, strict=True)))


def _find_nearest_words(vectors: np.ndarray, words: Sequence[str], word_vectors: np.ndarray) -> list[list[str]]:
    """Returns, for each of `vectors`, the words with the highest cosine."""
    unit_word_vectors = normalize(torch.from_numpy(word_vectors), dim=1)
    word_count = min(_NEAREST_WORD_COUNT, len(words))
    return [
        [words[index] for index in indices]
        for chunk in torch.from_numpy(vectors).split(_PREDICTION_CHUNK_SIZE)
        for indices in (chunk @ unit_word_vectors.T).topk(word_count).indices.tolist()
    ]
