"""A decoder-only language model that generates and scores the glosses of words in context."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any, Self

import torch
from torch import nn
from transformers import AutoModelForCausalLM, PreTrainedModel

from lexsem.checkpoints.digests import DIGESTS_FILE
from lexsem.encoders.model_reference import ModelReference
from lexsem.encoders.transformer.pretrained import PretrainedModel
from lexsem.models.definitions.adapters import (
    export_backbone,
    merge_adapters,
    restore_backbone,
)
from lexsem.models.definitions.base import BACKBONE_PREFIX, BaseDefinitionModel, split_backbone_weights
from lexsem.models.definitions.config import GenerationConfig
from lexsem.models.definitions.drafts import Hypothesis
from lexsem.models.definitions.self_reference import SelfReferenceConstraint
from lexsem.models.language_models.config import DecoderMarking
from lexsem.models.language_models.loading import load_decoder
from lexsem.models.language_models.network import MarkedDecoder
from lexsem.processors.chat import ChatProcessor
from lexsem.processors.chat_prompts import clean_reply
from lexsem.processors.definitions import IGNORE_INDEX, DefinitionBatch, Source
from lexsem.runtime.devices import select_training_precision


class DecoderDefinitionModel(BaseDefinitionModel[ChatProcessor]):
    """A `DefinitionGenerator`, `CandidateGenerator`, `SenseScorer` and `SurprisalModel`.

    Args:
        processor: Builds and tokenizes the prompts.
        backbone: A `transformers` causal language model.
        marking: How the backbone is told which tokens to define, in addition to the prompt. See `MarkedDecoder`.
        generation: The settings of the search.
        base_model: The source of the backbone's frozen weights, which checkpoints omit. None stores all weights.
    """

    def __init__(
        self,
        processor: ChatProcessor,
        backbone: PreTrainedModel,
        marking: DecoderMarking,
        generation: GenerationConfig,
        base_model: ModelReference | None = None,
    ) -> None:
        super().__init__()
        self.processor, self.generation, self.base_model = processor, generation, base_model
        self.language = processor.prompter.language
        self.network = MarkedDecoder(backbone, marking, processor.chat_format.end_ids)

    def get_config(self) -> dict[str, Any]:
        return {
            "processor": self.processor.get_config(),
            "backbone": json.loads(self.network.backbone.config.to_json_string(use_diff=False)),
            "marking": self.network.marking,
            "generation": asdict(self.generation),
            "base_model": self.base_model and asdict(self.base_model),
        }

    @classmethod
    def from_config(
        cls, config: dict[str, Any], weights: dict[str, torch.Tensor], generation: dict[str, Any] | None = None
    ) -> Self:
        """Builds the model, with any LoRA adapters merged. `generation` overrides fields of its `GenerationConfig`."""
        backbone_weights, other_weights = split_backbone_weights(weights)
        if config["base_model"]:
            backbone = load_decoder(ModelReference(**config["base_model"]).open_source(PretrainedModel))
            merge_adapters(backbone, backbone_weights)
        else:
            backbone = restore_backbone(config["backbone"], backbone_weights, AutoModelForCausalLM)
        processor = ChatProcessor.from_config(config["processor"])
        model = cls(
            processor, backbone, config["marking"], GenerationConfig(**config["generation"] | (generation or {}))
        )
        model.load_state_dict(other_weights | backbone.state_dict(prefix=BACKBONE_PREFIX))
        return model

    def cast_for_inference(self) -> None:
        """Casts the weights to bf16, if the device is faster in that type. Buffers, such as RoPE's, stay float32."""
        if select_training_precision(self.device, self) != "32-true":
            for parameter in self.parameters():
                parameter.data = parameter.data.bfloat16()

    def export(self, directory: str | Path) -> None:
        """Writes the merged weights, the tokenizer and the chat template, for `transformers` or a server to load.

        Raises:
            InputError: If `directory` is not empty, or the model has ADD markers, which `transformers` would ignore.
        """
        export_backbone(directory, self.network.backbone, self.processor.chat_format.tokenizer, self.network.marking)
        self.training_digests.write(Path(directory).expanduser() / DIGESTS_FILE)

    def forward(self, batch: DefinitionBatch) -> torch.Tensor:
        """Returns the logits of the labels under teacher forcing, [batch, gloss length, vocabulary]."""
        return self.network(batch)

    def _search_batch(
        self, sources: Sequence[Source], headwords: Sequence[str], generation: GenerationConfig
    ) -> Iterator[list[Hypothesis]]:
        tokenizer, constraint = self.processor.chat_format.tokenizer.backend_tokenizer, None
        if generation.block_self_reference:
            constraint = SelfReferenceConstraint(tokenizer, headwords, self.language)
        self.processor.validate_length(max(len(source.ids) for source in sources) + generation.max_tokens)
        batch = self.processor.collate_sources(sources).to(self.device)
        for source_index, replies in enumerate(self.network.generate_replies(batch, generation, constraint)):
            glosses = [clean_reply(tokenizer.decode(reply.token_ids), headwords[source_index]) for reply in replies]
            yield [
                Hypothesis(constraint.trim_gloss(gloss, source_index) if constraint else gloss, reply.log_probability)
                for gloss, reply in zip(glosses, replies, strict=True)
            ]

    def _compute_nats(self, batch: DefinitionBatch) -> torch.Tensor:
        logits, labels = self(batch).flatten(0, 1).float(), batch.labels.flatten()
        losses = nn.functional.cross_entropy(logits, labels, ignore_index=IGNORE_INDEX, reduction="none")
        return losses.view_as(batch.labels).sum(dim=1)
