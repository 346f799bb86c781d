"""A definition model whose source is one or several vectors (Mickus 2022, 4.4.2)."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from typing import Any, Self, cast

import numpy as np
import torch
from tokenizers import Tokenizer
from torch import nn

from lexsem.checkpoints.trained_model import TrainedModel
from lexsem.errors import InputError
from lexsem.metrics.ranks import find_distinct_rows
from lexsem.models.definitions.config import GenerationConfig
from lexsem.models.definitions.marking import MarkedSeq2Seq
from lexsem.models.definitions.scratch import build_backbone
from lexsem.models.definitions.search import run_beam_search
from lexsem.processors.definitions import DefinitionBatch
from lexsem.processors.vector_definitions import VectorDefinitionProcessor, VectorExample
from lexsem.runtime.batching import make_token_batches
from lexsem.runtime.progress import show_progress

_SCORING_BATCH_TOKENS = 2048


class VectorEmbedding(nn.Module):
    """Standardizes each kind of vector, since some kinds are anisotropic, and projects it to the model's width.

    Args:
        dimensions: The size of each kind.
        width: The model's hidden size.
    """

    center: torch.Tensor
    scale: torch.Tensor

    def __init__(self, dimensions: Sequence[int], width: int) -> None:
        super().__init__()
        self.dimensions = list(dimensions)
        self.projections = nn.ModuleList(nn.Linear(dimension, width) for dimension in dimensions)
        self.register_buffer("center", torch.zeros(sum(dimensions)))
        self.register_buffer("scale", torch.ones(len(dimensions)))

    def fit(self, vectors: torch.Tensor) -> None:
        """Sets `center` to the mean of `vectors`, and `scale` to each kind's root mean square after centering."""
        self.center = vectors.mean(dim=0)
        kinds = (vectors - self.center).split(self.dimensions, dim=1)
        self.scale = torch.stack([kind.square().mean().sqrt().clamp(min=1e-12) for kind in kinds])

    def forward(self, vectors: torch.Tensor) -> torch.Tensor:
        """Maps [batch, sum of dimensions] to [batch, kinds, width]."""
        kinds = zip((vectors - self.center).split(self.dimensions, dim=1), self.scale, self.projections, strict=True)
        return torch.stack([projection(kind / scale) for kind, scale, projection in kinds], dim=1).float()


class VectorDefinitionModel(TrainedModel):
    """A `VectorDefinitionGenerator`. Its decoder attends to each kind of vector as to one source token.

    Args:
        processor: Tokenizes the glosses, and has the size of each kind of vector.
        backbone_config: The `model_type` and the arguments of a `transformers` encoder-decoder's config.
        generation: The settings of the beam search.
    """

    def __init__(
        self, processor: VectorDefinitionProcessor, backbone_config: dict[str, Any], generation: GenerationConfig
    ) -> None:
        super().__init__()
        self.processor, self.backbone_config, self.generation = processor, backbone_config, generation
        self.dimensions = processor.dimensions
        backbone = build_backbone(backbone_config, processor.gloss_tokenizer.get_vocab_size())
        embedding = VectorEmbedding(list(self.dimensions.values()), backbone.config.hidden_size)
        self.network = MarkedSeq2Seq(backbone, "none", embedding)

    @property
    def device(self) -> torch.device:
        return self.network.backbone.device

    def get_config(self) -> dict[str, Any]:
        return {
            "tokenizer": self.processor.gloss_tokenizer.to_str(),
            "dimensions": self.dimensions,
            "backbone": self.backbone_config,
            "generation": asdict(self.generation),
        }

    @classmethod
    def from_config(
        cls, config: dict[str, Any], weights: dict[str, torch.Tensor], generation: dict[str, Any] | None = None
    ) -> Self:
        """Builds the model. `generation` overrides fields of its `GenerationConfig`."""
        processor = VectorDefinitionProcessor(Tokenizer.from_str(config["tokenizer"]), config["dimensions"])
        model = cls(processor, config["backbone"], GenerationConfig(**config["generation"] | (generation or {})))
        model.load_state_dict(weights)
        return model

    def fit_standardization(self, vectors: np.ndarray) -> None:
        """Estimates the mean and the scale of the inputs from the training `vectors`, [items, dimension]."""
        cast(VectorEmbedding, self.network.embedding).fit(torch.from_numpy(vectors))

    def forward(self, batch: DefinitionBatch) -> torch.Tensor:
        """Returns the logits of the labels under teacher forcing, [batch, gloss length, vocabulary]."""
        return self.network(batch)

    @torch.inference_mode()
    def define(self, vectors: np.ndarray | Mapping[str, np.ndarray], batch_size: int = 64) -> list[str]:
        """Generates glosses by beam search.

        Args:
            vectors: [items, dimension], with the kinds concatenated in the order of `dimensions`, or an array by kind.
            batch_size: The number of vectors that are decoded together.

        Returns:
            One gloss for each row.

        Raises:
            InputError: If the vectors have another size, or a value that is not a finite number.
        """
        distinct_vectors, row_indices = find_distinct_rows(self._validate_vectors(vectors))
        glosses: list[str] = []
        self.eval()
        for start in show_progress(range(0, len(distinct_vectors), batch_size), "Defining"):
            source = self.processor.collate_sources(distinct_vectors[start : start + batch_size]).to(self.device)
            token_ids = run_beam_search(self.network, self.network.encode(source), self.generation)
            glosses += self.processor.decode_glosses(token_ids)
        return [glosses[index] for index in row_indices]

    @torch.inference_mode()
    def compute_surprisal(self, vectors: np.ndarray, glosses: Sequence[str]) -> tuple[np.ndarray, np.ndarray]:
        """Returns each gloss's negative log-likelihood in nats given its row, and its token count."""
        labels = self.processor.encode_glosses(glosses)
        examples = list(map(VectorExample, self._validate_vectors(vectors), labels, strict=True))
        token_counts, nats = np.array([len(token_ids) for token_ids in labels]), np.zeros(len(examples))
        self.eval()
        for indices in make_token_batches(token_counts, _SCORING_BATCH_TOKENS):
            batch = self.processor.collate([examples[index] for index in indices]).to(self.device)
            nats[indices] = self.network.compute_nats(batch).cpu().numpy()
        return nats, token_counts

    def _validate_vectors(self, vectors: np.ndarray | Mapping[str, np.ndarray]) -> np.ndarray:
        """Returns `vectors` as one float32 matrix."""
        if isinstance(vectors, Mapping):
            vectors = np.hstack([vectors[kind] for kind in self.dimensions if kind in vectors] or [np.empty(0)])
        matrix = np.asarray(vectors)
        if (
            matrix.dtype.kind not in "fi"
            or matrix.shape[1:] != (sum(self.dimensions.values()),)
            or not np.isfinite(matrix).all()
        ):
            raise InputError(f"This model takes a row of finite numbers for each item, of the sizes {self.dimensions}.")
        return matrix.astype(np.float32)
