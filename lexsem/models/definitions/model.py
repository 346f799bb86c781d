"""An encoder-decoder that generates and scores the glosses of words in context."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any, Self

import numpy as np
import torch
from transformers import PreTrainedModel

from lexsem.checkpoints.digests import DIGESTS_FILE
from lexsem.encoders.bags import pool_rows
from lexsem.encoders.model_reference import ModelReference
from lexsem.errors import InputError
from lexsem.models.definitions.adapters import export_backbone
from lexsem.models.definitions.base import BACKBONE_PREFIX, BaseDefinitionModel, split_backbone_weights
from lexsem.models.definitions.config import GenerationConfig, Marking
from lexsem.models.definitions.drafts import Hypothesis
from lexsem.models.definitions.frozen_embedding import FrozenEmbedding
from lexsem.models.definitions.marking import MarkedSeq2Seq
from lexsem.models.definitions.pretrained import restore_encoder_decoder, wrap_tokenizer
from lexsem.models.definitions.reranker import MeaningReranker
from lexsem.models.definitions.scratch import build_backbone
from lexsem.models.definitions.search import search_hypotheses
from lexsem.models.definitions.self_reference import SelfReferenceConstraint
from lexsem.processors.definitions import DefinitionBatch, DefinitionProcessor, Source
from lexsem.processors.prompts import PromptProcessor
from lexsem.processors.related_senses import RelatedSenses
from lexsem.processors.vocabularies import SPECIAL_TOKENS
from lexsem.records import DefinedUsage, Usage
from lexsem.runtime.devices import select_training_precision


class DefinitionModel(BaseDefinitionModel[DefinitionProcessor]):
    """A `DefinitionGenerator`, `CandidateGenerator`, `SenseScorer`, `SurprisalModel` and `InputEmbedder`.

    Args:
        processor: Tokenizes the usages and the glosses.
        backbone_config: The `model_type` and the arguments of a `transformers` encoder-decoder's config.
        marking: How the backbone is told which source tokens to define. See `MarkedSeq2Seq`.
        generation: The settings of the beam search. None selects the defaults.
        language: The language code of the words, by which their inflections are recognized.
        has_pointer: Whether the decoder can copy source tokens.
        pretrained_backbone: The network that `backbone_config` describes. None builds one with random weights.
        base_model: The model that has the backbone's frozen weights, which checkpoints then omit. None stores them.
    """

    def __init__(
        self,
        processor: DefinitionProcessor,
        backbone_config: dict[str, Any],
        marking: Marking = "add",
        generation: GenerationConfig | None = None,
        language: str | None = None,
        has_pointer: bool = False,
        pretrained_backbone: PreTrainedModel | None = None,
        base_model: ModelReference | None = None,
    ) -> None:
        super().__init__()
        self.processor, self.backbone_config, self.language = processor, backbone_config, language
        self.generation, self.is_pretrained = generation or GenerationConfig(), pretrained_backbone is not None
        self.base_model = base_model
        backbone = pretrained_backbone or build_backbone(backbone_config, processor.gloss_tokenizer.get_vocab_size())
        vectors = processor.source_vectors
        embedding = None if vectors is None else FrozenEmbedding(vectors, backbone.config.hidden_size)
        self.network = MarkedSeq2Seq(backbone, marking, embedding, has_pointer)
        index = processor.related_words
        self.reranker = MeaningReranker(index, language) if isinstance(index, RelatedSenses) else None

    def get_config(self) -> dict[str, Any]:
        return {
            "processor": self.processor.get_config(),
            "backbone": self.backbone_config,
            "marking": self.network.marking,
            "generation": asdict(self.generation),
            "language": self.language,
            "has_pointer": self.network.pointer is not None,
            "is_pretrained": self.is_pretrained,
            "base_model": self.base_model and asdict(self.base_model),
        }

    @classmethod
    def from_config(
        cls, config: dict[str, Any], weights: dict[str, torch.Tensor], generation: dict[str, Any] | None = None
    ) -> Self:
        """Builds the model, with any LoRA adapters merged. `generation` overrides fields of its `GenerationConfig`."""
        processor: DefinitionProcessor
        backbone, is_pretrained = None, config["is_pretrained"]
        if is_pretrained:
            processor = prompt_processor = PromptProcessor.from_config(config["processor"])
            backbone_weights, other_weights = split_backbone_weights(weights)
            base_model = ModelReference(**config["base_model"]) if config.get("base_model") else None
            backbone = restore_encoder_decoder(
                config["backbone"], backbone_weights, base_model, prompt_processor.added_token_ids
            )
            weights = other_weights | backbone.state_dict(prefix=BACKBONE_PREFIX)
        else:
            processor = DefinitionProcessor.from_config(config["processor"], weights.get("network.embedding.vectors"))
        model = cls(
            processor,
            config["backbone"],
            config["marking"],
            GenerationConfig(**config["generation"] | (generation or {})),
            config["language"],
            config["has_pointer"],
            backbone,
        )
        model.load_state_dict(weights, assign=is_pretrained)
        return model

    def cast_for_inference(self) -> None:
        """Casts a pretrained model to bf16, if its device is faster in that type."""
        if self.is_pretrained and select_training_precision(self.device, self) != "32-true":
            self.network.bfloat16()

    def export(self, directory: str | Path) -> None:
        """Writes the model, with any adapters merged, for `AutoModelForSeq2SeqLM` and `AutoTokenizer`.

        Args:
            directory: A new or empty directory.

        Raises:
            InputError: If the model was trained from scratch or with a marking, or `directory` is not empty.
        """
        if not self.is_pretrained:
            raise InputError(
                "A model from scratch cannot be exported, since `transformers` cannot build its input. "
                "Use its checkpoint with lexsem.load."
            )
        backbone = self.network.backbone
        tokenizer = wrap_tokenizer(self.processor.gloss_tokenizer, backbone.config)
        export_backbone(directory, backbone, tokenizer, self.network.marking)
        self.training_digests.write(Path(directory).expanduser() / DIGESTS_FILE)

    def forward(self, batch: DefinitionBatch) -> torch.Tensor:
        """Returns the logits of the labels under teacher forcing, [batch, gloss length, vocabulary]."""
        return self.network(batch)

    @torch.inference_mode()
    def embed_inputs(self, texts: Sequence[str]) -> np.ndarray:
        """Returns each text's mean source embedding, [texts, dimension], from the frozen vectors if there are any."""
        encodings = self.processor.source_tokenizer.encode_batch_fast(list(texts), add_special_tokens=False)
        table, first_id = self.network.backbone.get_input_embeddings().weight, 0
        if isinstance(self.network.embedding, FrozenEmbedding):
            table, first_id = self.network.embedding.vectors, len(SPECIAL_TOKENS)
        bags = [[token_id - first_id for token_id in encoding.ids if token_id >= first_id] for encoding in encodings]
        return pool_rows(table, bags).float().cpu().numpy()

    def fit_reranker(self, items: Sequence[DefinedUsage]) -> None:
        """Fits the reranker on the training items, if the model has one."""
        if self.reranker:
            usages = self.processor.select_contexts([item.usage for item in items])
            self.reranker.fit([replace(item, usage=usage) for item, usage in zip(items, usages, strict=True)])

    def _compute_nats(self, batch: DefinitionBatch) -> torch.Tensor:
        return self.network.compute_nats(batch)

    def _search_usages(
        self, usages: Sequence[Usage], generation: GenerationConfig, batch_size: int
    ) -> list[list[Hypothesis]]:
        """Returns the beam search's hypotheses, in the reranker's order if there is one."""
        hypotheses = super()._search_usages(usages, generation, batch_size)
        if not (self.reranker and generation.meaning_weight and generation.beams > 1):
            return hypotheses
        usages = self.processor.select_contexts(usages)
        return self.reranker.rerank_hypotheses(usages, hypotheses, generation.meaning_weight)

    def _search_batch(
        self, sources: Sequence[Source], headwords: Sequence[str], generation: GenerationConfig
    ) -> Iterator[list[Hypothesis]]:
        constraint = None
        if generation.block_self_reference:
            constraint = SelfReferenceConstraint(self.processor.gloss_tokenizer, headwords, self.language)
        memory = self.network.encode(self.processor.collate_sources(sources).to(self.device))
        for source_index, results in enumerate(search_hypotheses(self.network, memory, generation, constraint)):
            glosses = self.processor.decode_glosses([result.token_ids for result in results])
            yield [
                Hypothesis(constraint.trim_gloss(gloss, source_index) if constraint else gloss, result.log_probability)
                for gloss, result in zip(glosses, results, strict=True)
            ]
