"""A batch of independent probes: for each view, one for the real task and one for the control task."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any, Self

import numpy as np
import torch
from torch import nn

from lexsem.checkpoints.trained_model import TrainedModel
from lexsem.corpora.wordforms import get_lemma
from lexsem.encoders.base import BaseEncoder
from lexsem.encoders.transformer.encoder import Encoder
from lexsem.errors import InputError
from lexsem.processors.probe_classes import UNKNOWN_CLASS, ClassVocabulary
from lexsem.records import Usage
from lexsem.splits.views import Views

TASK_COUNT = 2  # Index 0 is the real task, and index 1 is the control task.

_TOKEN_CHUNK_SIZE = 512


class Probes(TrainedModel):
    """Linear or MLP classifiers on standardized views of frozen features. It is a `UsageClassifier`.

    All probes have the same initial weights and dropout masks, so each learns what it would learn alone.

    Args:
        views: The input of each probe.
        classes: The output classes.
        dimension: The size of the encoder's vectors.
        hidden_size: The number of ReLU units. None gives linear probes.
        dropout: Applies to the standardized inputs.
        language: The language code, with which `classify` lemmatizes.
        encoder_identity: The `identity` of the encoder that computed the training features.
        raw_inputs: Whether that encoder had `raw_inputs=True`, which `classify` then also uses.

    Attributes:
        validation_scores: [views], the metric of each probe in the last validation.
    """

    mixing_matrix: torch.Tensor
    center: torch.Tensor
    scale: torch.Tensor
    validation_scores: torch.Tensor

    def __init__(
        self,
        views: Views,
        classes: ClassVocabulary,
        dimension: int,
        hidden_size: int | None = None,
        dropout: float = 0.0,
        language: str | None = None,
        encoder_identity: str = "",
        raw_inputs: bool = False,
    ) -> None:
        super().__init__()
        self.views, self.classes = views, classes
        self.dimension, self.hidden_size, self.dropout = dimension, hidden_size, dropout
        self.language, self.encoder_identity, self.raw_inputs = language, encoder_identity, raw_inputs
        view_count, class_count = len(views.names), len(classes)
        self.register_buffer("mixing_matrix", torch.from_numpy(views.build_mixing_matrix()))
        self.register_buffer("center", torch.zeros(view_count, 1, dimension))
        self.register_buffer("scale", torch.ones(view_count, 1, dimension))
        self.register_buffer("validation_scores", torch.zeros(view_count))
        # The biases are stored flat, since weight decay skips one-dimensional parameters.
        if hidden_size:
            initial_weight = torch.randn(dimension, hidden_size) / dimension**0.5
            self.hidden_weight = nn.Parameter(initial_weight.repeat(view_count, 1, TASK_COUNT))
            self.hidden_bias = nn.Parameter(torch.zeros(view_count * TASK_COUNT * hidden_size))
        # By lemma, a token selects only a few classes, so that axis is first. Otherwise, one product reads all classes.
        shape = (class_count, view_count, TASK_COUNT) if classes.by_lemma else (view_count, TASK_COUNT, class_count)
        self.output_weight = nn.Parameter(torch.zeros(*shape, hidden_size or dimension))
        self.output_bias = nn.Parameter(torch.zeros(view_count * TASK_COUNT * class_count))

    def get_config(self) -> dict[str, Any]:
        settings = {
            "dimension": self.dimension,
            "hidden_size": self.hidden_size,
            "language": self.language,
            "encoder_identity": self.encoder_identity,
            "raw_inputs": self.raw_inputs,
        }
        return {"views": asdict(self.views), "classes": self.classes.get_config(), "settings": settings}

    @classmethod
    def from_config(cls, config: dict[str, Any], weights: dict[str, torch.Tensor]) -> Self:
        model = cls(Views(**config["views"]), ClassVocabulary(**config["classes"]), **config["settings"])
        model.load_state_dict(weights)
        return model

    @torch.no_grad()
    def initialize_from_data(self, features: torch.Tensor, targets: torch.Tensor) -> None:
        """Sets the standardization of each view, and sets the output biases to the classes' log frequencies.

        Args:
            features: [tokens, components, dim], of the training split.
            targets: [tokens, tasks], their class indices.
        """
        chunks = features.split(_TOKEN_CHUNK_SIZE)
        feature_sum = sum(chunk.sum(dim=0, dtype=torch.float64) for chunk in chunks)
        mean = torch.as_tensor(feature_sum / len(features)).float()
        squared_deviations = sum(
            self._compute_views(chunk - mean).square_().sum(dim=1, keepdim=True) for chunk in chunks
        )
        self.center = self._compute_views(mean[None])
        self.scale = torch.as_tensor(squared_deviations / len(features)).add(1e-20).rsqrt()
        class_counts = torch.stack([task_targets.bincount(minlength=len(self.classes)) for task_targets in targets.T])
        self._get_output_bias().copy_(class_counts.add(0.5).log())

    def forward(self, features: torch.Tensor, class_ranges: torch.Tensor) -> torch.Tensor:
        """Returns the logits [views, tasks, tokens, candidates] for the first two fields of a `ProbeBatch`.

        A token's candidates count from the start of its class range, and are padded with -inf.
        """
        with torch.autocast(features.device.type, enabled=False):
            inputs = self._compute_views(features).sub_(self.center).mul_(self.scale)
            if self.training and self.dropout:
                inputs.mul_(nn.functional.dropout(inputs.new_ones(inputs.shape[1:]), self.dropout))
        view_count, token_count, _ = inputs.shape
        if self.hidden_size:
            states = torch.baddbmm(self.hidden_bias.view(view_count, 1, -1), inputs, self.hidden_weight).relu()
            states = states.view(view_count, token_count, TASK_COUNT, -1).transpose(1, 2)
        else:
            states = inputs[:, None].expand(-1, TASK_COUNT, -1, -1)
        if self.classes.by_lemma:
            return self._compute_lemma_logits(states, class_ranges)
        if self.hidden_size:
            logits = states @ self.output_weight.mT
        else:  # Both tasks have the same input, so one product serves both.
            logits = inputs @ self.output_weight.flatten(1, 2).mT
            logits = logits.view(view_count, token_count, TASK_COUNT, -1).transpose(1, 2)
        return logits.float() + self._get_output_bias()[:, :, None]

    @torch.inference_mode()
    def predict(self, features: torch.Tensor, lemmas: Sequence[str]) -> np.ndarray:
        """Returns the labels [views, tasks, tokens] for `features`, [tokens, components, dim].

        A token whose lemma has no classes gets the label "".
        """
        self.eval()
        if not lemmas:
            return np.empty((len(self.views.names), TASK_COUNT, 0), dtype=object)
        class_ranges, device = self.classes.get_ranges(lemmas), self.center.device
        chunks = zip(features.split(_TOKEN_CHUNK_SIZE), class_ranges.split(_TOKEN_CHUNK_SIZE), strict=True)
        offsets = [
            self(feature_chunk.to(device), range_chunk.to(device)).max(dim=3).indices.cpu()
            for feature_chunk, range_chunk in chunks
        ]
        class_indices = (torch.cat(offsets, dim=2) + class_ranges[:, 0]).where(class_ranges[:, 1] > 0, UNKNOWN_CLASS)
        return self.classes.labels[class_indices.numpy()]

    def classify(self, encoder: BaseEncoder, usages: Sequence[Usage]) -> dict[str, list[str]]:
        """Returns, by view name, each usage's label, which is "" if it has no vector or its lemma has no classes.

        Raises:
            InputError: If `encoder` has other weights or vectors than the encoder of the training features.
        """
        if encoder.identity != self.encoder_identity:
            raise InputError(f"These probes were trained on other vectors than those of {encoder.name}.")
        if self.raw_inputs and isinstance(encoder, Encoder) and not encoder.raw_inputs:
            encoder = encoder.use_raw_inputs()
        features = torch.from_numpy(self.views.compute_features(encoder, usages))
        labels = self.predict(features, [get_lemma(usage, self.language) for usage in usages])[:, 0]
        labels[:, features.isnan().any(dim=2).any(dim=1).numpy()] = ""
        return dict(zip(self.views.names, labels.tolist(), strict=True))

    def get_validation_scores(self) -> list[float]:
        """Returns the validation metric of each view."""
        return self.validation_scores.tolist()

    def get_best_view(self) -> str:
        """Returns the name of the view that scored best on validation data. The first one wins a tie."""
        return self.views.names[int(self.validation_scores.argmax())]

    def _compute_views(self, features: torch.Tensor) -> torch.Tensor:
        """Returns a new tensor [views, tokens, dim] for `features`, [tokens, components, dim]."""
        if self.views.sums:
            return torch.tensordot(self.mixing_matrix, features, ([1], [1]))
        return features.transpose(0, 1).clone()

    def _compute_lemma_logits(self, states: torch.Tensor, class_ranges: torch.Tensor) -> torch.Tensor:
        """Computes only the logits of each token's candidates, from `states`, [views, tasks, tokens, width]."""
        candidate_counts = class_ranges[:, 1] - class_ranges[:, 0]
        max_count = max(int(candidate_counts.max()), 1)
        candidate_mask = torch.arange(max_count, device=candidate_counts.device) < candidate_counts[:, None]
        token_indices, offsets = candidate_mask.nonzero().unbind(dim=1)
        class_indices = class_ranges[token_indices, 0] + offsets
        candidate_states = states.permute(2, 0, 1, 3).contiguous().index_select(0, token_indices)
        scores = (candidate_states * self.output_weight.index_select(0, class_indices)).sum(dim=3)
        scores = scores + self._get_output_bias().permute(2, 0, 1)[class_indices]
        logits = scores.new_full((len(class_ranges), max_count, *scores.shape[1:]), -torch.inf)
        return logits.index_put((token_indices, offsets), scores).permute(2, 3, 0, 1).float()

    def _get_output_bias(self) -> torch.Tensor:
        """Returns `output_bias` as [views, tasks, classes], without copying it."""
        return self.output_bias.view(-1, TASK_COUNT, len(self.classes))
