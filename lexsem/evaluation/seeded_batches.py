"""The base class of evaluators whose predictions depend on random masks or negative samples."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass

import torch

from lexsem.checkpoints.trained_model import TrainedModel
from lexsem.evaluation.base import Evaluator
from lexsem.models.vectors.module import seed_held_out_batch
from lexsem.processors.text import TextProcessor
from lexsem.processors.vocabularies import UNKNOWN
from lexsem.runtime.batching import make_token_batches
from lexsem.splits.text import TextSplits

_BATCH_TOKENS = 2048


@dataclass(frozen=True, kw_only=True)
class SeededBatchEvaluator[Model: TrainedModel, Prediction](Evaluator[Model, TextSplits, Prediction]):
    """Batches the whole split and seeds each batch by its index, so that results are equal for any number of ranks."""

    splits_type = TextSplits

    @abstractmethod
    def get_processor(self, model: Model) -> TextProcessor:
        """Returns the processor of `model`."""

    @abstractmethod
    def predict_batch(self, model: Model, token_ids: torch.Tensor) -> Sequence[Prediction]:
        """Returns a prediction for each row of padded `token_ids` [sentences, tokens], on the device of `model`."""

    def select_shard(self, model: Model, splits: TextSplits, rank: int, world_size: int) -> list[int]:
        """Returns the indices in every `world_size`-th batch, starting at batch `rank`."""
        _, batches = self._build_batches(model, splits)
        return [index for batch in batches[rank::world_size] for index in batch]

    @torch.inference_mode()
    def predict_items(self, model: Model, splits: TextSplits, indices: Sequence[int]) -> list[Prediction]:
        examples, batches = self._build_batches(model, splits)
        processor, device, requested_indices = self.get_processor(model), next(model.parameters()).device, set(indices)
        prediction_by_index: dict[int, Prediction] = {}
        for batch_index, batch in enumerate(batches):
            if not requested_indices.isdisjoint(batch):
                token_ids = processor.collate([examples[index] for index in batch]).to(device)
                with seed_held_out_batch(batch_index):
                    prediction_by_index.update(zip(batch, self.predict_batch(model, token_ids), strict=True))
        return [prediction_by_index[index] for index in indices]

    def _build_batches(self, model: Model, splits: TextSplits) -> tuple[list[list[int]], list[list[int]]]:
        """Returns the token ids of each sentence, and the sentence indices of each batch."""
        processor = self.get_processor(model)
        examples = [token_ids or [UNKNOWN] for token_ids in processor.encode(splits[self.split])]
        return examples, make_token_batches(processor.get_lengths(examples), _BATCH_TOKENS)
