"""ADD and SELECT marking (Mickus 2022, 4.2.1) around any `transformers` encoder-decoder."""

from typing import Any, NamedTuple

import torch
from torch import nn
from transformers import EncoderDecoderCache
from transformers.modeling_outputs import BaseModelOutput

from lexsem.errors import validate_choice
from lexsem.models.definitions.config import Marking
from lexsem.models.definitions.pointer import Pointer
from lexsem.processors.definitions import DEFINIENDUM_MARK, IGNORE_INDEX, DefinitionBatch, SourceBatch


class Memory(NamedTuple):
    """The encoder's output for a batch of sources."""

    states: torch.Tensor  # [batch, source length, width]
    ids: torch.Tensor  # [batch, source length]
    attention_mask: torch.Tensor  # [batch, source length]: the positions that the decoder attends to


class MarkedSeq2Seq(nn.Module):
    """An encoder-decoder that is told which source tokens to define.

    Args:
        backbone: A `transformers` encoder-decoder with a language modeling head.
        marking: `add` adds one learned vector to the definiendum's embeddings, and another to all others. `select`
            encodes the whole source, and masks all but the definiendum and the hints in cross-attention. `none` does
            neither.
        embedding: Replaces the backbone's embedding of the source.
        has_pointer: Whether the decoder can copy source tokens.
    """

    def __init__(
        self, backbone: Any, marking: Marking, embedding: nn.Module | None = None, has_pointer: bool = False
    ) -> None:
        super().__init__()
        self.marking: Marking = validate_choice("model.marking", marking, Marking)
        # A stored optimizer state depends on the order in which these modules are assigned.
        self.backbone, self.embedding = backbone, embedding
        if marking == "add":
            self.markers = nn.Embedding(2, backbone.config.hidden_size)
            nn.init.normal_(self.markers.weight, std=0.3)
        self.pointer = Pointer(backbone.config.hidden_size) if has_pointer else None

    def embed(self, ids: torch.Tensor) -> torch.Tensor:
        """Returns the source embeddings before marking, [batch, source length, width]."""
        return (self.embedding or self.backbone.get_input_embeddings())(ids)

    def encode(self, source: SourceBatch) -> Memory:
        """Runs the encoder on the marked source."""
        embeddings = self.embed(source.ids)
        if self.marking == "add":
            embeddings = embeddings + self.markers((source.marks == ord(DEFINIENDUM_MARK)).long())
        states = self.backbone.get_encoder()(inputs_embeds=embeddings, attention_mask=source.mask)[0]
        return Memory(states, source.ids, source.marks.bool() if self.marking == "select" else source.mask)

    def decode(self, memory: Memory, input_ids: torch.Tensor, cache: EncoderDecoderCache | None = None) -> torch.Tensor:
        """Runs the decoder.

        Args:
            memory: The result of `encode`.
            input_ids: [batch, steps], the tokens that follow those in `cache`.
            cache: The attention keys and values of earlier steps, which are extended in place.

        Returns:
            [batch, steps, vocabulary], the logits of the token after each of `input_ids`.
        """
        output = self.backbone(
            encoder_outputs=BaseModelOutput(last_hidden_state=memory.states),
            attention_mask=memory.attention_mask,
            decoder_input_ids=input_ids,
            cache=cache,
            use_cache=cache is not None,
            output_hidden_states=self.pointer is not None,
        )
        if self.pointer is None:
            return output.logits
        return self.pointer(output.logits, output.decoder_hidden_states[-1], input_ids, *memory)

    def forward(self, batch: DefinitionBatch) -> torch.Tensor:
        """Returns the logits of each gloss token given the preceding ones, [batch, gloss length, vocabulary]."""
        config = self.backbone.config
        input_ids = batch.labels.roll(1, dims=1)
        input_ids[:, 0] = config.decoder_start_token_id
        return self.decode(self.encode(batch.source), input_ids.where(input_ids >= 0, config.pad_token_id))

    def compute_nats(self, batch: DefinitionBatch) -> torch.Tensor:
        """Returns each gloss's negative log-likelihood, [batch]."""
        logits, labels = self(batch).flatten(0, 1).float(), batch.labels.flatten()
        losses = nn.functional.cross_entropy(logits, labels, ignore_index=IGNORE_INDEX, reduction="none")
        return losses.view_as(batch.labels).sum(dim=1)
