"""The evaluator of models that define words in context (Mickus 2022, 4.2.3 and 4.3.3)."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
import torch

from lexsem.bounds import NonNegativeInt
from lexsem.encoders.transformer.encoder import Encoder
from lexsem.encoders.transformer.fine_tuned import open_model
from lexsem.evaluation.base import Evaluator
from lexsem.evaluation.definition_breakdown import add_breakdowns
from lexsem.evaluation.definition_errors import build_error_metrics
from lexsem.evaluation.definition_judge import require_independent_judge
from lexsem.evaluation.definition_metrics import (
    Surprisal,
    build_ngram_metrics,
    build_perplexity_metrics,
    compute_surprisals,
)
from lexsem.evaluation.definition_systems import System, compare_systems
from lexsem.metrics.bootstrap import bootstrap_mean
from lexsem.metrics.glosses import compute_perplexity
from lexsem.metrics.neighbours import find_nearest
from lexsem.models.definitions.protocols import InputEmbedder, SurprisalModel
from lexsem.models.protocols import DefinitionGenerator, ReplyCounter
from lexsem.records import DefinedUsage, Usage
from lexsem.results import Figure, Result, Table
from lexsem.splits.definitions import DefinitionSplits


class _Baseline(NamedTuple):
    title: str
    label: str
    get_text: Callable[[Usage], str]


_BASELINES = {
    "nearest_input": _Baseline("nearest input", "gloss of the nearest training input", lambda usage: usage.text),
    "nearest_headword": _Baseline(
        "nearest word", "gloss of the nearest training headword", lambda usage: usage.headword
    ),
}


@dataclass(frozen=True)
class DefinitionPrediction:
    """A model's output for one item.

    Attributes:
        gloss: The generated gloss.
        surprisal: That of the gold gloss, or None if the model is not a `SurprisalModel`.
        baselines: The glosses of `nearest_input` and `nearest_headword`. It is empty if the model is not an
            `InputEmbedder`, or the training split is empty.
    """

    gloss: str
    surprisal: Surprisal | None = None
    baselines: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True)
class DefinitionEvaluator(Evaluator[DefinitionGenerator, DefinitionSplits, DefinitionPrediction]):
    """Tests any `DefinitionGenerator`. The primary metric is perplexity for a `SurprisalModel`, and otherwise chrF.

    Attributes:
        samples: The number of random predictions that the report shows.
        judge: The sentence encoder of BERTScore, the round trip and sense accuracy. None skips all three.
    """

    model_type = DefinitionGenerator
    splits_type = DefinitionSplits
    samples: NonNegativeInt = 20
    judge: str | None = None

    def check_resources(self) -> None:
        if self.judge:
            open_model(self.judge)

    def check_model_settings(self, settings: Mapping[str, Any]) -> None:
        """Raises `InputError` if `settings`, the config's `model` section, names the judge."""
        if self.judge:
            require_independent_judge(self.judge, settings)

    def predict_items(
        self, model: DefinitionGenerator, splits: DefinitionSplits, indices: Sequence[int]
    ) -> list[DefinitionPrediction]:
        items = splits[self.split]
        usages = [items[index].usage for index in indices]
        surprisals: Sequence[Surprisal | None] = [None] * len(indices)
        if isinstance(model, SurprisalModel):
            references = [items[index].gloss for index in indices]

            def score_sources(source_indices: Sequence[int]) -> tuple[np.ndarray, np.ndarray]:
                return model.compute_surprisal([items[index].usage for index in source_indices], references)

            surprisals = compute_surprisals(score_sources, indices, items)
        baselines = {}
        if isinstance(model, InputEmbedder) and splits["train"]:
            baselines = {
                name: _find_nearest_glosses(model, usages, splits["train"], baseline.get_text)
                for name, baseline in _BASELINES.items()
            }
        return [
            DefinitionPrediction(gloss, surprisal, {name: glosses[index] for name, glosses in baselines.items()})
            for index, (gloss, surprisal) in enumerate(zip(model.define(usages), surprisals, strict=True))
        ]

    def score_predictions(self, predictions: Sequence[DefinitionPrediction], splits: DefinitionSplits) -> Result:
        items = splits[self.split]
        references, headwords = [item.gloss for item in items], [item.headword for item in items]
        glosses = [prediction.gloss for prediction in predictions]
        baselines = {
            System(name, _BASELINES[name].title, _BASELINES[name].label): [
                prediction.baselines[name] for prediction in predictions
            ]
            for name in predictions[0].baselines
        }
        judge = Encoder(self.judge, cache=False) if self.judge else None
        metrics, columns, system_table, sense_details = compare_systems(glosses, baselines, splits, self.split, judge)
        if surprisals := _get_surprisals(predictions):
            metrics = build_perplexity_metrics(surprisals, references, headwords) + metrics
        else:
            metrics.sort(key=lambda metric: metric.key != "chrf")
        metrics += build_error_metrics(items, glosses, splits["train"], splits.language)
        overlap = bootstrap_mean([splits.is_training_gloss(reference) for reference in references], headwords)
        metrics.append(Figure("gloss_in_training", "Fraction of gold glosses that the model trained on", overlap))

        example_indices = [index for index, item in enumerate(items) if item.usage.has_context]
        if 0 < len(example_indices) < len(items):
            metrics += _score_items_with_example(
                [items[index] for index in example_indices], [predictions[index] for index in example_indices]
            )
        rows = [
            _build_row(item, prediction) | {name: float(values[index]) for name, values in columns.items()}
            for index, (item, prediction) in enumerate(zip(items, predictions, strict=True))
        ]
        details = splits.count_items() | {"items_with_example": len(example_indices)} | sense_details
        sample_table = Table.sample(rows, ("word", "example", "gloss", "prediction"), self.samples)
        result = Result(metrics, rows, details, tables=[sample_table, system_table])
        add_breakdowns(result, items, columns, splits.language)
        return result

    def add_model_outputs(self, result: Result, model: DefinitionGenerator) -> None:
        if isinstance(model, ReplyCounter):
            result.details |= model.get_reply_counts()


def _find_nearest_glosses(
    model: InputEmbedder,
    usages: Sequence[Usage],
    training_items: Sequence[DefinedUsage],
    get_text: Callable[[Usage], str],
) -> list[str]:
    gloss_by_text = {get_text(item.usage): item.gloss for item in training_items}
    queries = torch.as_tensor(model.embed_inputs([get_text(usage) for usage in usages]), dtype=torch.float32)
    candidates = torch.as_tensor(model.embed_inputs(list(gloss_by_text)), dtype=torch.float32)
    glosses = list(gloss_by_text.values())
    return [glosses[index] for index in find_nearest(queries, candidates).tolist()]


def _get_surprisals(predictions: Sequence[DefinitionPrediction]) -> list[Surprisal]:
    return [prediction.surprisal for prediction in predictions if prediction.surprisal]


def _score_items_with_example(
    items: Sequence[DefinedUsage], predictions: Sequence[DefinitionPrediction]
) -> list[Figure]:
    key_suffix, label_suffix = "_with_example", ", items with an example"
    glosses, references = [prediction.gloss for prediction in predictions], [item.gloss for item in items]
    headwords = [item.headword for item in items]
    metrics = build_ngram_metrics(glosses, references, headwords, key_suffix, label_suffix)
    if surprisals := _get_surprisals(predictions):
        nats, _, token_counts = map(np.array, zip(*surprisals, strict=True))
        perplexity = compute_perplexity(nats, token_counts, headwords)
        metrics.insert(0, Figure(f"perplexity{key_suffix}", f"Perplexity{label_suffix}", perplexity))
    return metrics


def _build_row(item: DefinedUsage, prediction: DefinitionPrediction) -> dict[str, Any]:
    row: dict[str, Any] = {
        "id": item.id,
        "word": item.headword,
        "pos": item.pos,
        "example": item.usage.to_marked_text() if item.usage.has_context else None,
        "gloss": item.gloss,
        "prediction": prediction.gloss,
    }
    if prediction.surprisal:
        row |= {"nats": prediction.surprisal.nats, "tokens": prediction.surprisal.token_count}
    return row
