"""The base class of evaluators on glosses and vectors, whose test items may have no gold answers."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from lexsem.corpora.codwoe import write_items
from lexsem.evaluation.base import Evaluator
from lexsem.evaluation.overlap import score_with_leak_rule
from lexsem.records import EmbeddedGloss
from lexsem.results import Result
from lexsem.runtime.distributed import get_rank
from lexsem.splits.gloss_vectors import GlossVectorSplits
from lexsem.studies.codwoe import Columns, build_prediction_rows


@dataclass(frozen=True, kw_only=True)
class CodwoeEvaluator[Model, Prediction](Evaluator[Model, GlossVectorSplits, Prediction]):
    """Tests a model on one track of CoDWoE, or on other data of that form.

    CoDWoE's public test files have no gold answers. For such a file, `evaluate` returns the predictions of the test
    split with the metrics of the validation split.

    A subclass implements `predict_items`, `has_gold_answer`, `score_gold_items` and `build_submission_item`.

    Attributes:
        submission: Whether the predictions are also written to `submission.json`, in CoDWoE's format.
    """

    splits_type = GlossVectorSplits
    submission: bool = False

    @abstractmethod
    def has_gold_answer(self, item: EmbeddedGloss) -> bool:
        """Returns whether `item` has the field that the model predicts."""

    @abstractmethod
    def score_gold_items(self, predictions: Sequence[Prediction], splits: GlossVectorSplits) -> Result:
        """Returns the metrics of `splits[self.split]`, whose items have gold answers."""

    @abstractmethod
    def build_submission_item(
        self, item: EmbeddedGloss, prediction: Prediction, splits: GlossVectorSplits
    ) -> EmbeddedGloss:
        """Returns the entry of `item` in a submission: its id and the predicted gloss or vector."""

    def get_unscored_columns(self, predictions: Sequence[Prediction]) -> Columns:
        """Returns the columns that `predictions.jsonl` adds to the id, word and gloss of items without gold answers."""
        return {}

    def score_predictions(self, predictions: Sequence[Prediction], splits: GlossVectorSplits) -> Result:
        return self._add_submission(self.score_gold_items(predictions, splits), predictions, splits)

    def evaluate(self, model: Model, splits: GlossVectorSplits, scores_overlap: bool = False) -> Result | None:
        splits.require_splits(self.split)
        # All ranks have the same splits, so they take the same branch and make the same calls of `predict`.
        if self.has_gold_answer(splits[self.split][0]):
            return super().evaluate(model, splits, scores_overlap)
        predictions = self.predict(model, splits)
        splits.require_splits("validation")
        validation_evaluator = replace(self, split="validation")
        validation_predictions = validation_evaluator.predict(model, splits)
        if get_rank():
            return None
        score = partial(self._attach_predictions, validation_evaluator.score_gold_items(validation_predictions, splits))
        result = score_with_leak_rule(score, predictions, splits, self.split, scores_overlap)
        self.add_model_outputs(result, model)
        return result

    def _attach_predictions(
        self, validation_result: Result, predictions: Sequence[Prediction], splits: GlossVectorSplits
    ) -> Result:
        """Returns a copy of `validation_result` that has the rows and the submission of the test `predictions`."""
        result = replace(
            validation_result,
            figures=[
                replace(metric, label=f"{metric.label}, on validation data") for metric in validation_result.figures
            ],
            predictions=build_prediction_rows(splits[self.split], self.get_unscored_columns(predictions)),
            details=validation_result.details | splits.count_items(),
        )
        return self._add_submission(result, predictions, splits)

    def _add_submission(self, result: Result, predictions: Sequence[Prediction], splits: GlossVectorSplits) -> Result:
        if not self.submission:
            return result
        submission_items = [
            self.build_submission_item(item, prediction, splits)
            for item, prediction in zip(splits[self.split], predictions, strict=True)
        ]
        return replace(result, files=result.files | {"submission.json": partial(write_items, submission_items)})
