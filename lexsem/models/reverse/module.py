"""The LightningModule of a reverse dictionary."""

from typing import Self

import numpy as np
import torch

from lexsem.metrics.ranks import find_distinct_rows, rank_by_cosine
from lexsem.models.config import OptimizationConfig
from lexsem.models.module import TrainingModule
from lexsem.models.reverse.config import ReverseModuleConfig
from lexsem.models.reverse.dictionary import ReverseDictionary
from lexsem.models.reverse.gloss_encoders import GlossEncoder
from lexsem.models.reverse.lexicon import Lexicon
from lexsem.models.reverse.losses import ReverseLoss
from lexsem.processors.reverse import GlossBatch
from lexsem.splits.gloss_vectors import GlossVectorSplits

type VectorsAndIndices = tuple[torch.Tensor, torch.Tensor]

_RIDGE_SAMPLE_SIZE = 10_000
_RIDGE_PENALTY = 0.1  # A fraction of the mean variance of the gloss vectors.


class ReverseModule(TrainingModule[ReverseDictionary, GlossBatch, VectorsAndIndices]):
    """Trains a reverse dictionary, and logs `validation/rank`.

    Args:
        model: The model to train.
        loss: The loss, which holds the distinct training vectors.
        target_indices: [training items], the index of each item's vector in `loss.vectors`.
        validation_vectors: [validation items, dim].
        optimization: The optimizer's settings.
    """

    target_indices: torch.Tensor

    def __init__(
        self,
        model: ReverseDictionary,
        loss: ReverseLoss,
        target_indices: torch.Tensor,
        validation_vectors: np.ndarray,
        optimization: OptimizationConfig,
    ) -> None:
        super().__init__(model, optimization)
        self.loss, self.validation_vectors = loss, validation_vectors
        self.register_buffer("target_indices", target_indices, persistent=False)

    @classmethod
    def from_splits(cls, splits: GlossVectorSplits, gloss_encoder: GlossEncoder, config: ReverseModuleConfig) -> Self:
        """Returns the module of a new model on `gloss_encoder`, with the lexicon and the targets of `splits`."""
        training_items = splits["train"]
        embedded_words, word_vectors = splits.compute_word_vectors()
        model = ReverseDictionary(gloss_encoder, Lexicon(splits.senses, embedded_words, torch.from_numpy(word_vectors)))

        target_vectors, target_indices = find_distinct_rows(splits.stack_vectors(training_items))
        headwords = np.array([item.headword for item in training_items], dtype=object)
        word_ids = np.empty(len(target_vectors), np.int64)
        word_ids[target_indices] = np.unique(headwords, return_inverse=True)[1]
        loss = ReverseLoss(torch.from_numpy(target_vectors), torch.from_numpy(word_ids), config.losses)

        if config.standardize:
            model.center.copy_(loss.vectors.mean(dim=0))
            model.scale.fill_(loss.variance**0.5)
            torch.nn.init.normal_(model.projection.weight, std=1e-3)
        if config.is_pretrained:
            sample_indices = torch.randperm(len(training_items))[:_RIDGE_SAMPLE_SIZE].tolist()
            glosses = [training_items[index].gloss or "" for index in sample_indices]
            _fit_projection(model, glosses, loss.vectors[target_indices[sample_indices]])
        validation_vectors = splits.stack_vectors(splits["validation"])
        return cls(model, loss, torch.from_numpy(target_indices), validation_vectors, config.optimization)

    def training_step(self, batch: GlossBatch) -> torch.Tensor:
        predictions = self.model(batch.token_ids)
        # The cosines of anisotropic vectors differ by less than the resolution of bfloat16.
        with torch.autocast(self.device.type, enabled=False):
            loss = self.loss(predictions, self.target_indices[batch.item_indices])
        self.log("train/loss", loss, prog_bar=True)
        return loss

    def predict_validation_batch(self, batch: GlossBatch, batch_index: int) -> VectorsAndIndices:
        return self.model(batch.token_ids), batch.item_indices

    def score_validation(self, outputs: list[VectorsAndIndices]) -> dict[str, float]:
        predictions, item_indices = (torch.cat(tensors).numpy() for tensors in zip(*outputs, strict=True))
        closer_counts = rank_by_cosine(predictions, self.validation_vectors, item_indices).closer_counts
        return {"validation/rank": closer_counts.mean() / len(self.validation_vectors)}


@torch.no_grad()
def _fit_projection(model: ReverseDictionary, glosses: list[str], targets: torch.Tensor) -> None:
    """Sets the output layer to the ridge solution, which fine-tuning would need many small steps to reach."""
    inputs, outputs = model.encode_glosses(glosses).double(), ((targets - model.center) / model.scale).double()
    centered_inputs = inputs - inputs.mean(dim=0)
    gram_matrix = centered_inputs.T @ centered_inputs
    gram_matrix.diagonal().add_(_RIDGE_PENALTY * gram_matrix.diagonal().mean() + 1e-9)
    weight = torch.linalg.solve(gram_matrix, centered_inputs.T @ outputs)
    model.projection.weight.copy_(weight.T)
    model.projection.bias.copy_(outputs.mean(dim=0) - inputs.mean(dim=0) @ weight)
