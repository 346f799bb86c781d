"""The base class of evaluators, which separates inference from scoring."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

from lexsem.errors import InputError, validate_choice
from lexsem.evaluation.overlap import score_with_leak_rule
from lexsem.records import SPLITS, Split
from lexsem.results import Result
from lexsem.runtime.distributed import gather_rows, get_rank, get_world_size
from lexsem.splits.base import Splits


@dataclass(frozen=True, kw_only=True)
class Evaluator[Model, SplitsType: Splits[Any], Prediction](ABC):
    """Tests a model on one split: `predict` runs it, and `score_predictions` needs only its outputs.

    Attributes:
        model_type: The protocol or class that a model must satisfy.
        splits_type: The class of splits that this evaluator reads.
        split: The split to test on.
    """

    model_type: ClassVar[type] = object
    splits_type: ClassVar[type[Splits[Any]]] = Splits
    split: Split = "test"

    def __post_init__(self) -> None:
        validate_choice("evaluation.split", self.split, SPLITS)

    @abstractmethod
    def predict_items(self, model: Model, splits: SplitsType, indices: Sequence[int]) -> Sequence[Prediction]:
        """Returns one prediction for each of `indices`, which is a non-empty shard of `splits[self.split]`.

        A prediction must be picklable, hold no GPU tensor, and not depend on the other items of the shard.
        """

    @abstractmethod
    def score_predictions(self, predictions: Sequence[Prediction], splits: SplitsType) -> Result:
        """Returns the metrics, the primary one first. `predictions` has one for each item of `splits[self.split]`."""

    def check_resources(self) -> None:  # noqa: B027
        """Raises `InputError` if something that scoring needs, such as a judge model, is unavailable."""

    def check_model_settings(self, settings: Mapping[str, Any]) -> None:  # noqa: B027
        """Raises `InputError` if this evaluator cannot fairly test the model whose config section is `settings`."""

    def add_model_outputs(self, result: Result, model: Model) -> None:  # noqa: B027
        """Adds to `result` the tables and files that describe the model itself, such as its exported vectors."""

    def select_shard(self, model: Model, splits: SplitsType, rank: int, world_size: int) -> Sequence[int]:
        """Returns the indices of the items that `rank` predicts. The ranks' shards must partition the split."""
        return range(rank, len(splits[self.split]), world_size)

    def predict(self, model: Model, splits: SplitsType) -> list[Prediction]:
        """Returns the prediction of each item of the split, in order.

        In a process group, every rank must call this. Each predicts its shard, and receives those of the others.
        """
        if not isinstance(model, self.model_type):
            raise InputError(
                f"{type(self).__name__} needs a {self.model_type.__name__}, but the model is a {type(model).__name__}."
            )
        indices = self.select_shard(model, splits, get_rank(), get_world_size())
        return gather_rows(indices, self.predict_items(model, splits, indices) if indices else [])

    def evaluate(self, model: Model, splits: SplitsType, scores_overlap: bool = False) -> Result | None:
        """Predicts and scores the split. Items that overlap `splits.training_digests` are counted and scored apart.

        Args:
            model: The trained model.
            splits: The data, with the digests of `model`'s training items.
            scores_overlap: Whether the main metrics include the overlapping items.

        Returns:
            The result on rank zero, and None on other ranks.
        """
        predictions = self.predict(model, splits)
        if get_rank():
            return None
        result = score_with_leak_rule(self.score_predictions, predictions, splits, self.split, scores_overlap)
        self.add_model_outputs(result, model)
        return result
