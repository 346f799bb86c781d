"""The trained reverse dictionary, which maps descriptions to vectors or to words."""

import json
from collections.abc import Iterator, Sequence
from typing import Any, Self

import numpy as np
import torch
from torch import nn
from torch.nn.functional import normalize

from lexsem.checkpoints.trained_model import TrainedModel
from lexsem.errors import InputError
from lexsem.models.protocols import Match
from lexsem.models.reverse.gloss_encoders import GlossEncoder, restore_gloss_encoder
from lexsem.models.reverse.lexicon import Lexicon
from lexsem.processors.reverse import pad_token_ids
from lexsem.runtime.batching import iterate_chunks, make_token_batches
from lexsem.runtime.devices import select_training_precision
from lexsem.runtime.progress import show_progress

_BATCH_TOKENS = 2048
_TOKENIZER_CHUNK_SIZE = 16384
_DEFAULT_VECTOR_WEIGHT = 0.3


class ReverseDictionary(TrainedModel):
    """A linear layer on a gloss encoder, which predicts the vector of the defined word. It is a `ReverseLookup`.

    Args:
        gloss_encoder: Maps a gloss to a vector.
        lexicon: The words that `lookup` ranks.
        vector_weight: The weight of the predicted vector in a lookup's score, from 0 to 1. See `score_words`.

    Attributes:
        dimension: The size of a predicted vector.
        center: [dimension], added to the output of the linear layer after `scale` has multiplied it.
    """

    center: torch.Tensor
    scale: torch.Tensor

    def __init__(
        self, gloss_encoder: GlossEncoder, lexicon: Lexicon, vector_weight: float = _DEFAULT_VECTOR_WEIGHT
    ) -> None:
        super().__init__()
        if not 0 <= vector_weight <= 1:
            raise InputError(f"vector_weight must be from 0 to 1, but it is {vector_weight}.")
        self.gloss_encoder, self.lexicon, self.vector_weight = gloss_encoder, lexicon, vector_weight
        self.dimension = lexicon.word_vectors.shape[1]
        self.projection = nn.Linear(gloss_encoder.width, self.dimension)
        self.register_buffer("center", torch.zeros(self.dimension))
        self.register_buffer("scale", torch.ones(()))

    def get_config(self) -> dict[str, Any]:
        return {"gloss_encoder": self.gloss_encoder.get_config(), "lexicon": self.lexicon.get_config()}

    @classmethod
    def from_config(
        cls, config: dict[str, Any], weights: dict[str, torch.Tensor], vector_weight: float = _DEFAULT_VECTOR_WEIGHT
    ) -> Self:
        encoder_weights = {name.removeprefix("gloss_encoder."): tensor for name, tensor in weights.items()}
        senses, embedded_words = json.loads(config["lexicon"])
        lexicon = Lexicon(
            senses, embedded_words, weights["lexicon.word_vectors"].clone(), weights["lexicon.gloss_vectors"].clone()
        )
        model = cls(restore_gloss_encoder(config["gloss_encoder"], encoder_weights), lexicon, vector_weight)
        model.load_state_dict(weights)
        return model

    def get_lexicon(self) -> Lexicon:
        """Returns the words and glosses that `lookup` searches."""
        return self.lexicon

    def forward(self, token_ids: torch.Tensor) -> torch.Tensor:
        """Returns [glosses, dimension] for the `token_ids` of a `GlossBatch`."""
        return self._project_vectors(self.gloss_encoder(token_ids))

    @torch.inference_mode()
    def predict(self, descriptions: Sequence[str]) -> np.ndarray:
        """Returns [descriptions, dimension], the predicted vector of each described word."""
        return self._project_vectors(self.encode_glosses(descriptions)).cpu().numpy()

    @torch.inference_mode()
    def lookup(self, descriptions: Sequence[str], k: int = 10) -> list[list[Match]]:
        """Returns the `k` best words for each description, best first. A score is at most 1.

        Raises:
            InputError: If a description is empty, or the training data had no words.
        """
        if k < 1:
            raise InputError(f"k must be at least 1, but it is {k}.")
        if not isinstance(descriptions, str):  # `encode_glosses` rejects a single string.
            for index, description in enumerate(descriptions):
                if not isinstance(description, str) or not description.strip():
                    raise InputError(f"descriptions[{index}] is {description!r}: each must be text that is not empty.")
        chunks = self.score_words(descriptions)
        return [matches for word_scores in chunks for matches in self.lexicon.get_top_matches(word_scores, k)]

    @torch.inference_mode()
    def score_words(self, descriptions: Sequence[str]) -> Iterator[torch.Tensor]:
        """Yields the scores [descriptions, words] of the lexicon's words, in consecutive chunks of descriptions.

        A score is a weighted mean of two cosines: between the description and the word's closest gloss, and, with
        `vector_weight`, between the predicted vector and the word's vector. For a word without a vector, the second
        cosine is estimated from the first.
        """
        lexicon = self.lexicon
        if not lexicon.senses:
            raise InputError("This model's training data had no words to look up. Use predict to get its vectors.")
        self.build_index()
        for queries in self.encode_glosses(descriptions).split(lexicon.query_chunk_size):
            gloss_cosines = lexicon.reduce_to_words(normalize(queries, dim=1) @ lexicon.unit_gloss_vectors.T)
            vector_cosines = normalize(self._project_vectors(queries), dim=1) @ lexicon.unit_word_vectors.T
            estimated_cosines = _estimate_missing_cosines(vector_cosines, gloss_cosines)
            yield gloss_cosines.lerp_(torch.column_stack([vector_cosines, estimated_cosines]), self.vector_weight)

    def build_index(self) -> None:
        """Encodes the glosses of the lexicon, unless it already has their vectors."""
        if len(self.lexicon.gloss_vectors) == len(self.lexicon.glosses):
            return
        device = self.center.device
        uses_bfloat16 = select_training_precision(device, self.gloss_encoder) == "bf16-mixed"
        with torch.autocast(device.type, torch.bfloat16, enabled=uses_bfloat16):
            self.lexicon.gloss_vectors = normalize(self.encode_glosses(self.lexicon.glosses), dim=1).half()

    @torch.no_grad()
    def encode_glosses(self, texts: Sequence[str]) -> torch.Tensor:
        """Returns [texts, width], the outputs of the gloss encoder. It puts the model in evaluation mode."""
        if isinstance(texts, str):
            raise InputError(f"Give a list of descriptions, as in [{texts!r}].")
        self.eval()
        vectors, offset = torch.empty(len(texts), self.gloss_encoder.width, device=self.center.device), 0
        with show_progress(desc="Encoding glosses", total=len(texts)) as progress_bar:
            for chunk in iterate_chunks(texts, _TOKENIZER_CHUNK_SIZE):
                sequences = self.gloss_encoder.processor.tokenize(chunk)
                for indices in make_token_batches(list(map(len, sequences)), _BATCH_TOKENS):
                    token_ids = pad_token_ids([sequences[index] for index in indices]).to(vectors.device)
                    vectors[offset:][indices] = self.gloss_encoder(token_ids).float()
                    progress_bar.update(len(indices))
                offset += len(chunk)
        return vectors

    def _project_vectors(self, gloss_vectors: torch.Tensor) -> torch.Tensor:
        return self.center + self.scale * self.projection(gloss_vectors).float()


def _estimate_missing_cosines(vector_cosines: torch.Tensor, gloss_cosines: torch.Tensor) -> torch.Tensor:
    """Estimates the vector cosines of the words without a vector, by one least-squares line for each query.

    Args:
        vector_cosines: [queries, words with a vector].
        gloss_cosines: [queries, words], starting with the words that have a vector.

    Returns:
        [queries, words without a vector].
    """
    fitted_inputs, new_inputs = gloss_cosines.tensor_split([vector_cosines.shape[1]], dim=1)
    input_mean, output_mean = fitted_inputs.mean(dim=1, keepdim=True), vector_cosines.mean(dim=1, keepdim=True)
    centered_inputs = fitted_inputs - input_mean
    slopes = torch.linalg.vecdot(centered_inputs, vector_cosines) / centered_inputs.square().sum(dim=1).clamp(min=1e-12)
    return (output_mean + slopes[:, None] * (new_inputs - input_mean)).clamp_(-1, 1)
