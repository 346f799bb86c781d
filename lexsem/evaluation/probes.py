"""The evaluator of probes, which also reports baselines, a control task and classifiers that need no training."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol, runtime_checkable

import numpy as np
import torch

from lexsem.bounds import NonNegativeInt
from lexsem.encoders.terms import TERM_COMBINATIONS, TERMS
from lexsem.encoders.transformer.encoder import Encoder
from lexsem.errors import InputError, validate_choice
from lexsem.evaluation.base import Evaluator
from lexsem.evaluation.probe_baselines import predict_with_neighbours, predict_with_output_layer
from lexsem.metrics.labels import LABEL_METRICS, compute_agreement, encode_labels, estimate_difference, estimate_metric
from lexsem.models.probes.config import ProbeMetric
from lexsem.processors.probe_classes import ClassVocabulary
from lexsem.records import Usage
from lexsem.results import Bars, Chart, Figure, Matrix, Plot, Result, Table
from lexsem.splits.labelled_tokens import LabelledToken
from lexsem.splits.probes import ProbeSplits
from lexsem.splits.views import Views

# The keys are part of the metrics' keys, as in `accuracy_own_input`.
_SYSTEM_LABELS = {
    "probe": "probe",
    "neighbours": "nearest neighbours",
    "own": "pretrained output layer",
    "control": "control task",
}
# The views whose metrics get a confidence interval.
_MAIN_VIEW_LABELS = {term: term.replace("_", "-") for term in TERMS} | {TERM_COMBINATIONS[-1]: "all terms"}


@runtime_checkable
class FeatureClassifier(Protocol):
    """Predicts `classes` from each of the `views` of frozen features, whose vectors have the size `dimension`."""

    views: Views
    classes: ClassVocabulary
    dimension: int

    def predict(self, features: torch.Tensor, lemmas: Sequence[str]) -> np.ndarray:
        """Returns the labels [views, 2, tokens] of the real task and the control task."""

    def get_validation_scores(self) -> list[float]:
        """Returns the validation metric of each view."""


class TrainingSummary(NamedTuple):
    """What scoring needs from the training run, whose data may differ from the tested data."""

    classes: ClassVocabulary  # Defines the baselines and the gold labels of the control task.
    validation_scores: list[float]  # Selects the best view.


class ProbePrediction(NamedTuple):
    """The predicted labels of one token."""

    labels: dict[str, list[str]]  # For `probe`, `control` and any other system, one label for each view.
    summary: TrainingSummary  # One object that all predictions share.


@dataclass(frozen=True, kw_only=True)
class ProbeEvaluator(Evaluator[FeatureClassifier, ProbeSplits, ProbePrediction]):
    """Reports a metric for each view. The primary one is that of the view that scored best on validation data.

    Attributes:
        score: The metric. `f1` is macro-F1.
        neighbours: The number of votes of the nearest-neighbour baseline, which needs labels by lemma. 0 skips it.
    """

    model_type = FeatureClassifier
    splits_type = ProbeSplits
    score: ProbeMetric = "accuracy"
    neighbours: NonNegativeInt = 5

    def __post_init__(self) -> None:
        super().__post_init__()
        validate_choice("evaluation.score", self.score, ProbeMetric)

    def predict_items(
        self, model: FeatureClassifier, splits: ProbeSplits, indices: Sequence[int]
    ) -> list[ProbePrediction]:
        if model.views != splits.views or model.dimension != splits.encoder.dimension:
            raise InputError("These probes were trained on other views or vectors than the data now gives.")
        tokens, features = splits[self.split], splits.features[self.split]
        if list(indices) != list(range(len(tokens))):  # The features of a whole split are too large to copy.
            tokens, features = [tokens[index] for index in indices], features[list(indices)]
        labels = model.predict(features, [token.lemma for token in tokens])
        systems = {"probe": labels[:, 0], **self._predict_untrained(splits, tokens, features), "control": labels[:, 1]}
        summary = TrainingSummary(model.classes, model.get_validation_scores())
        return [
            ProbePrediction({system: labels[:, index].tolist() for system, labels in systems.items()}, summary)
            for index in range(len(tokens))
        ]

    def score_predictions(self, predictions: Sequence[ProbePrediction], splits: ProbeSplits) -> Result:
        tokens, view_names = splits[self.split], splits.views.names
        if not tokens:
            raise InputError(f"The data has no {self.split} rows.")
        summary = predictions[0].summary
        best_index = int(np.argmax(summary.validation_scores))
        labels = _EncodedLabels.from_predictions(predictions, tokens)
        metric_label, compute_metric = LABEL_METRICS[self.score]

        scores_by_system = {
            system: [compute_metric(view_labels, labels.gold) for view_labels in system_labels]
            for system, system_labels in labels.systems.items()
        }
        scores_by_system["control"] = [
            compute_metric(view_labels, labels.control_gold) for view_labels in labels.control
        ]
        details = {
            self.score + _format_key_suffix(system, view_name): score
            for system, scores in scores_by_system.items()
            for view_name, score in zip(view_names, scores, strict=True)
        }
        baseline_scores = {
            "majority label": compute_metric(labels.majority, labels.gold),
            "random label": compute_metric(labels.random, labels.gold),
        }
        rows = [
            _build_row(token, dict(zip(view_names, prediction.labels["probe"], strict=True)), view_names[best_index])
            for token, prediction in zip(tokens, predictions, strict=True)
        ]
        charts = [
            _build_score_chart(splits.views, metric_label, scores_by_system, baseline_scores),
            *_build_agreement_charts(view_names, labels, by_label=self.score == "f1"),
        ]
        tables = [
            _build_score_table(view_names, metric_label, scores_by_system, summary.validation_scores),
            Table.sample(rows, ("text", "label", "prediction")),
        ]
        metrics = self._estimate_metrics(labels, tokens, view_names, best_index, summary.classes.control)
        return Result(metrics, rows, details | splits.count_items(), charts, tables)

    def _predict_untrained(
        self, splits: ProbeSplits, tokens: Sequence[LabelledToken], features: torch.Tensor
    ) -> dict[str, np.ndarray]:
        """Returns the labels [views, tokens] of each untrained classifier that applies to `splits`."""
        mixing_matrix, systems = torch.from_numpy(splits.views.build_mixing_matrix()), {}
        if splits.by_lemma and self.neighbours and splits["train"]:
            systems["neighbours"] = predict_with_neighbours(
                mixing_matrix, splits["train"], splits.features["train"], tokens, features, self.neighbours
            )
        if splits.is_masked and isinstance(splits.encoder, Encoder) and splits.encoder.pretrained.has_masked_lm:
            systems["own"] = predict_with_output_layer(splits.encoder, mixing_matrix, features)
        return systems

    def _estimate_metrics(
        self,
        labels: _EncodedLabels,
        tokens: Sequence[LabelledToken],
        view_names: Sequence[str],
        best_index: int,
        control_task: str,
    ) -> list[Figure]:
        """Returns the metrics that have a confidence interval, which resamples sentences."""
        texts, metric_label = [token.text for token in tokens], LABEL_METRICS[self.score][0]

        def build_metric(key_suffix: str, label: str, predicted: np.ndarray, gold: np.ndarray = labels.gold) -> Figure:
            estimate = estimate_metric(self.score, predicted, gold, texts)
            return Figure(self.score + key_suffix, f"{metric_label}, {label}", estimate)

        best_view = view_names[best_index]
        real_pair = labels.systems["probe"][best_index], labels.gold
        control_pair = labels.control[best_index], labels.control_gold
        selectivity = estimate_difference(self.score, real_pair, control_pair, texts)
        metrics = [
            build_metric("", f"{best_view}, chosen on validation" if len(view_names) > 1 else best_view, *real_pair),
            build_metric("_majority", "majority label", labels.majority),
            build_metric("_random", "random label", labels.random),
            build_metric("_control", f"control task ({control_task}), {best_view}", *control_pair),
            Figure("selectivity", "Selectivity: the task minus the control task", selectivity),
        ]
        for system, system_labels in labels.systems.items():
            for view_name, view_labels in zip(view_names, system_labels, strict=True):
                if view_name in _MAIN_VIEW_LABELS:
                    label = f"{_SYSTEM_LABELS[system]}, {_MAIN_VIEW_LABELS[view_name]}"
                    metrics.append(build_metric(_format_key_suffix(system, view_name), label, view_labels))
        return metrics


@dataclass(frozen=True)
class _EncodedLabels:
    """Labels as integers. `control` and the values of `systems` are [views, tokens], and the others are [tokens]."""

    gold: np.ndarray
    majority: np.ndarray
    random: np.ndarray
    systems: dict[str, np.ndarray]
    control: np.ndarray
    control_gold: np.ndarray

    @classmethod
    def from_predictions(
        cls, predictions: Sequence[ProbePrediction], tokens: Sequence[LabelledToken]
    ) -> _EncodedLabels:
        classes = predictions[0].summary.classes
        systems = {
            system: np.array([prediction.labels[system] for prediction in predictions], dtype=object).T
            for system in predictions[0].labels
        }
        control_labels = classes.labels[classes.encode_targets(tokens)[:, 1].numpy()]
        control, control_gold = encode_labels(systems.pop("control"), control_labels)
        gold_labels = np.array([token.label for token in tokens], dtype=object)
        gold, majority, random, *encoded_systems = encode_labels(
            gold_labels, *classes.predict_baselines(tokens), *systems.values()
        )
        return cls(gold, majority, random, dict(zip(systems, encoded_systems, strict=True)), control, control_gold)


def _format_key_suffix(system: str, view_name: str) -> str:
    view_suffix = "_" + view_name.replace(" ", "_")
    return view_suffix if system == "probe" else f"_{system}{view_suffix}"


def _build_row(token: LabelledToken, label_by_view: dict[str, str], best_view: str) -> dict[str, Any]:
    """Returns the token's row of `predictions.jsonl`."""
    row: dict[str, Any] = {"id": token.id}
    if isinstance(token.target, Usage):
        row["text"] = token.target.to_marked_text()
    else:
        row |= {"text": token.text, "position": token.target.positions[0]}
    return row | {"label": token.label, "prediction": label_by_view[best_view], "by_view": label_by_view}


def _build_score_chart(
    views: Views, metric_label: str, scores_by_system: Mapping[str, list[float]], baseline_scores: dict[str, float]
) -> Chart:
    """Returns a line plot over several layers, and otherwise a bar chart."""
    title = f"{metric_label} by {'sum of terms' if views.sums else 'layer'}"
    series = {_SYSTEM_LABELS[system]: scores for system, scores in scores_by_system.items()}
    if views.sums or len(views.layers) == 1:
        return Bars(title, metric_label, views.names, series, baseline_scores)
    lines = {name: dict(sorted(zip(views.layers, scores, strict=True))) for name, scores in series.items()}
    lines |= {name: dict.fromkeys(views.layers, score) for name, score in baseline_scores.items()}
    return Plot(title, "layer", metric_label, lines)


def _build_agreement_charts(view_names: Sequence[str], labels: _EncodedLabels, by_label: bool) -> list[Chart]:
    """Returns, for each system, how often each pair of views agrees. `by_label` averages that over the gold labels."""
    if len(view_names) == 1:
        return []
    title = "Agreement in %, averaged over labels" if by_label else "Agreement in %"
    gold = labels.gold if by_label else None
    return [
        Matrix(f"{title}: {_SYSTEM_LABELS[system]}", view_names, compute_agreement(system_labels, gold).tolist())
        for system, system_labels in labels.systems.items()
    ]


def _build_score_table(
    view_names: Sequence[str],
    metric_label: str,
    scores_by_system: Mapping[str, list[float]],
    validation_scores: list[float],
) -> Table:
    """Returns a row for each view, in descending order of validation score."""
    columns = {_SYSTEM_LABELS[system]: scores for system, scores in scores_by_system.items()}
    columns["selectivity"] = np.subtract(scores_by_system["probe"], scores_by_system["control"]).tolist()
    columns["validation"] = validation_scores
    view_indices = sorted(range(len(view_names)), key=lambda index: -validation_scores[index])
    rows = [
        {"view": view_names[index], **{name: values[index] for name, values in columns.items()}}
        for index in view_indices
    ]
    return Table(f"{metric_label} by view", rows)
