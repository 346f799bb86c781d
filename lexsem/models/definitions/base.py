"""The inference methods that encoder-decoder and decoder-only definition models share."""

from abc import abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any, Protocol

import numpy as np
import torch

from lexsem.checkpoints.trained_model import TrainedModel
from lexsem.encoders.model_reference import ModelReference
from lexsem.errors import InputError
from lexsem.metrics.glosses import has_self_reference
from lexsem.models.definitions.adapters import find_frozen_weight_names
from lexsem.models.definitions.config import GenerationConfig
from lexsem.models.definitions.drafts import DraftingMixin, Hypothesis
from lexsem.processors.definitions import DefinitionBatch, DefinitionExample, Source
from lexsem.records import Usage
from lexsem.runtime.batching import iterate_chunks, make_token_batches, split_by_group
from lexsem.runtime.progress import show_progress

BACKBONE_PREFIX = "network.backbone."
_MAX_BATCH_HYPOTHESES = 256
_RETRY_BEAM_COUNT = 4


def split_backbone_weights(weights: dict[str, torch.Tensor]) -> tuple[dict[str, torch.Tensor], dict[str, torch.Tensor]]:
    """Returns the backbone's weights, named without `BACKBONE_PREFIX`, and the other weights."""
    names = {name for name in weights if name.startswith(BACKBONE_PREFIX)}
    backbone_weights = {name.removeprefix(BACKBONE_PREFIX): weights[name] for name in names}
    return backbone_weights, {name: tensor for name, tensor in weights.items() if name not in names}


class SourceProcessor(Protocol):
    """What `BaseDefinitionModel` needs from a processor. See `DefinitionProcessor` for the methods."""

    def encode_sources(self, usages: Sequence[Usage]) -> list[Source]: ...
    def encode_glosses(self, glosses: Sequence[str]) -> list[list[int]]: ...
    def get_lengths(self, examples: Sequence[DefinitionExample]) -> list[tuple[int, int]]: ...
    def collate(self, examples: Sequence[DefinitionExample]) -> DefinitionBatch: ...


class BaseDefinitionModel[ProcessorType: SourceProcessor](TrainedModel, DraftingMixin):
    """A `DefinitionGenerator`, `CandidateGenerator`, `SenseScorer` and `SurprisalModel` that batches by length.

    Attributes:
        processor: Tokenizes the usages and the glosses.
        generation: The settings of the beam search.
        language: The language code by which a headword's inflections are recognized.
        network: A module whose `backbone` is a `transformers` model.
        base_model: The source of the backbone's frozen weights, which checkpoints omit. None stores all weights.
    """

    processor: ProcessorType
    generation: GenerationConfig
    language: str | None
    network: Any
    base_model: ModelReference | None

    @property
    def device(self) -> torch.device:
        """The device of the weights."""
        return self.network.backbone.device

    def get_base_weight_names(self) -> set[str]:
        return find_frozen_weight_names(self.network.backbone, BACKBONE_PREFIX) if self.base_model else set()

    def define(self, usages: Sequence[Usage | str], batch_size: int = 64) -> list[str]:
        """Generates glosses by beam search.

        Args:
            usages: Words in context, or strings for words without context.
            batch_size: The number of usages that are decoded together.

        Returns:
            One gloss for each usage.
        """
        if isinstance(usages, str):
            raise InputError(f"usages must be a list of words or usages, as in [{usages!r}].")
        inputs = [Usage.whole(usage) if isinstance(usage, str) else usage for usage in usages]
        return [hypotheses[0].gloss for hypotheses in self._search_usages(inputs, self.generation, batch_size)]

    def generate_hypotheses(self, usages: Sequence[Usage], count: int) -> list[list[Hypothesis]]:
        """Returns the hypotheses of a beam search whose width is the larger of `count` and `generation.beams`."""
        generation = replace(self.generation, beams=max(count, self.generation.beams))
        batch_size = max(1, _MAX_BATCH_HYPOTHESES // generation.beams)
        return [hypotheses[:count] for hypotheses in self._search_usages(usages, generation, batch_size)]

    @torch.inference_mode()
    def compute_surprisal(
        self, usages: Sequence[Usage], glosses: Sequence[str], batch_tokens: int = 2048
    ) -> tuple[np.ndarray, np.ndarray]:
        """Scores one gloss for each usage.

        Args:
            usages: The inputs.
            glosses: The gloss of each usage.
            batch_tokens: The maximum number of tokens in a padded batch.

        Returns:
            Each gloss's negative log-likelihood in nats, and its token count. Both include the end token.
        """
        sources, labels = self.processor.encode_sources(usages), self.processor.encode_glosses(glosses)
        examples = list(map(DefinitionExample, sources, labels, strict=True))
        nats = np.zeros(len(examples))
        self.eval()
        for indices in make_token_batches(self.processor.get_lengths(examples), batch_tokens):
            batch = self.processor.collate([examples[index] for index in indices]).to(self.device)
            nats[indices] = self._compute_nats(batch).cpu().numpy()
        return nats, np.array([len(token_ids) for token_ids in labels])

    def score_senses(self, usages: Sequence[Usage], glosses: Sequence[Sequence[str]]) -> list[np.ndarray]:
        """Scores candidate glosses by their likelihood given the usage.

        Args:
            usages: Words in context.
            glosses: The candidates of each usage.

        Returns:
            For each usage, [candidates]: the mean log-likelihood per token, since a sum would favour short glosses.
        """
        repeated_usages = [usage for usage, candidates in zip(usages, glosses, strict=True) for _ in candidates]
        all_glosses = [gloss for candidates in glosses for gloss in candidates]
        nats, token_counts = self.compute_surprisal(repeated_usages, all_glosses)
        return split_by_group(-nats / token_counts, glosses)

    @abstractmethod
    def _search_batch(
        self, sources: Sequence[Source], headwords: Sequence[str], generation: GenerationConfig
    ) -> Iterable[list[Hypothesis]]:
        """Returns from 1 to `generation.beams` hypotheses for each source, best first."""

    @abstractmethod
    def _compute_nats(self, batch: DefinitionBatch) -> torch.Tensor:
        """Returns each gloss's negative log-likelihood, [batch]."""

    @torch.inference_mode()
    def _search_usages(
        self, usages: Sequence[Usage], generation: GenerationConfig, batch_size: int
    ) -> list[list[Hypothesis]]:
        if generation.beams == 1 and generation.block_self_reference:
            return self._search_greedily(usages, generation, batch_size)
        queries = list(zip(self.processor.encode_sources(usages), (usage.headword for usage in usages), strict=True))
        distinct_queries = sorted(set(queries), key=lambda query: (len(query[0].ids), query))
        hypotheses: dict[tuple[Source, str], list[Hypothesis]] = {}
        self.eval()
        for batch in show_progress(list(iterate_chunks(distinct_queries, batch_size)), "Defining"):
            sources, headwords = zip(*batch, strict=True)
            hypotheses.update(zip(batch, self._search_batch(sources, headwords, generation), strict=True))
        return [hypotheses[query] for query in queries]

    def _search_greedily(
        self, usages: Sequence[Usage], generation: GenerationConfig, batch_size: int
    ) -> list[list[Hypothesis]]:
        """Decodes without the constraint, and replaces each gloss that has its headword by a beam search's.

        Greedy decoding cannot revise a headword that it has written, so the constraint would force a suffix onto it.
        """
        hypotheses = self._search_usages(usages, replace(generation, block_self_reference=False), batch_size)
        indices = [
            index
            for index, usage in enumerate(usages)
            if has_self_reference(hypotheses[index][0].gloss, usage.headword, self.language)
        ]
        if indices:
            retry_generation = replace(generation, beams=_RETRY_BEAM_COUNT, meaning_weight=0)
            retries = self._search_usages([usages[index] for index in indices], retry_generation, batch_size)
            for index, retry in zip(indices, retries, strict=True):
                hypotheses[index] = [Hypothesis(retry[0].gloss)]
        return hypotheses
