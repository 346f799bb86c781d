"""The evaluator of models that classify pairs of usages."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal, Protocol, runtime_checkable

import numpy as np

from lexsem.errors import InputError
from lexsem.evaluation.base import Evaluator
from lexsem.metrics.bootstrap import bootstrap
from lexsem.metrics.classification import compute_accuracy, compute_f1, compute_precision, compute_recall
from lexsem.models.protocols import Comparison, PairScorer
from lexsem.results import Figure, Result, Table
from lexsem.splits.pairs import PairSplits

type PrimaryMetric = Literal["accuracy", "f1"]

_METRICS = {
    "accuracy": ("Accuracy", compute_accuracy),
    "f1": ("F1 of label 1", compute_f1),
    "precision": ("Precision of label 1", compute_precision),
    "recall": ("Recall of label 1", compute_recall),
}


@runtime_checkable
class _HasClassCount(Protocol):
    class_count: int


@dataclass(frozen=True, kw_only=True)
class PairEvaluator(Evaluator[PairScorer, PairSplits, Comparison]):
    """Reports accuracy, F1, precision and recall, beside the accuracy of the majority label.

    Attributes:
        score: The primary metric.
    """

    model_type = PairScorer
    splits_type = PairSplits
    score: PrimaryMetric = "accuracy"

    def predict_items(self, model: PairScorer, splits: PairSplits, indices: Sequence[int]) -> list[Comparison]:
        pairs = [splits[self.split][index] for index in indices]
        if isinstance(model, _HasClassCount) and max(pair.label for pair in pairs) >= model.class_count:
            raise InputError(f"This model needs {self.split} pairs with labels from 0 to {model.class_count - 1}.")
        return model.compare(pairs)

    def score_predictions(self, predictions: Sequence[Comparison], splits: PairSplits) -> Result:
        rows = [
            pair.shown() | {"label": int(pair.label), "prediction": label, "score": score}
            for pair, (label, score) in zip(splits[self.split], predictions, strict=True)
        ]
        result = score_prediction_rows(rows, self.score)
        result.details |= splits.count_items()
        return result


def score_prediction_rows(rows: Sequence[dict[str, Any]], score: PrimaryMetric = "accuracy") -> Result:
    """Returns the metrics of rows of `predictions.jsonl`, such as those pooled from several folds, `score` first."""
    predicted, gold = (np.array([row[key] for row in rows]) for key in ("prediction", "label"))
    keys = sorted(_METRICS, key=lambda key: key != score)
    metrics = [Figure(key, _METRICS[key][0], bootstrap(_METRICS[key][1], predicted, gold)) for key in keys]
    [(majority_label, _)] = Counter(gold.tolist()).most_common(1)
    baseline = bootstrap(compute_accuracy, np.full_like(gold, majority_label), gold)
    metrics.append(Figure("accuracy_majority", "Accuracy of the majority label", baseline))
    return Result(metrics, list(rows), tables=[Table.sample(rows, ("text1", "text2", "label", "prediction", "score"))])
