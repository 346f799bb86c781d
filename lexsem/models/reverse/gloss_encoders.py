"""The networks that map the tokens of a gloss to one vector."""

from abc import ABC, abstractmethod
from dataclasses import asdict
from typing import Any, Self

import torch
from tokenizers import Tokenizer
from torch import nn
from torch.nn.utils.rnn import pack_padded_sequence, pad_packed_sequence

from lexsem.encoders.transformer.fine_tuned import FineTunedModel, serialize_model_files
from lexsem.encoders.transformer.pretrained import PretrainedModel
from lexsem.encoders.transformer.sentence_head import SentenceHead
from lexsem.encoders.transformer.sentence_settings import SentenceSettings
from lexsem.errors import validate_choice
from lexsem.models.reverse.config import ScratchArchitecture, check_width
from lexsem.processors.reverse import PADDING_ID, GlossProcessor, PretrainedGlossProcessor, ScratchGlossProcessor


class GlossEncoder(nn.Module, ABC):
    """A network that maps glosses to vectors.

    Attributes:
        processor: Tokenizes the glosses.
        width: The size of an output vector.
    """

    processor: GlossProcessor
    width: int

    @abstractmethod
    def forward(self, token_ids: torch.Tensor) -> torch.Tensor:
        """Returns [glosses, width] for `token_ids`, [glosses, tokens] with `PADDING_ID` on the right."""

    @abstractmethod
    def get_config(self) -> dict[str, Any]:
        """Returns the plain values from which `restore_gloss_encoder` builds this encoder and its processor."""


class ScratchGlossEncoder(GlossEncoder):
    """A Transformer or a BiLSTM over subwords. The Transformer's summed states go through a ReLU, as in the thesis.

    `ReverseModuleConfig` describes the sizes and the dropout rates.
    """

    processor: ScratchGlossProcessor

    def __init__(
        self,
        processor: ScratchGlossProcessor,
        architecture: ScratchArchitecture = "transformer",
        width: int = 256,
        layers: int = 1,
        heads: int = 4,
        dropout: float = 0.0,
        token_dropout: float = 0.0,
    ) -> None:
        super().__init__()
        check_width(validate_choice("gloss encoder", architecture, ScratchArchitecture), width, heads)
        self.processor, self.width, self.token_dropout = processor, width, token_dropout
        self._network_config = {"architecture": architecture, "width": width, "layers": layers, "heads": heads}
        self.token_embedding = nn.Embedding(processor.tokenizer.get_vocab_size(), width)
        self.position_embedding = nn.Embedding(processor.max_tokens, width)
        for embedding in (self.token_embedding, self.position_embedding):
            nn.init.normal_(embedding.weight, std=0.02)
        self.norm = nn.LayerNorm(width)
        if architecture == "bilstm":
            self.network: nn.Module = nn.LSTM(
                width, width // 2, layers, batch_first=True, dropout=dropout if layers > 1 else 0.0, bidirectional=True
            )
        else:
            layer = nn.TransformerEncoderLayer(width, heads, 2 * width, dropout, batch_first=True)
            self.network = nn.TransformerEncoder(layer, layers, enable_nested_tensor=False)

    def forward(self, token_ids: torch.Tensor) -> torch.Tensor:
        token_mask = token_ids != PADDING_ID
        embeddings = self.token_embedding(token_ids.clamp(min=0))
        if self.training and self.token_dropout:
            embeddings = embeddings * (torch.rand(*token_ids.shape, 1, device=token_ids.device) >= self.token_dropout)
        embeddings = self.norm(embeddings + self.position_embedding.weight[: token_ids.shape[1]])
        if isinstance(self.network, nn.LSTM):
            lengths = token_mask.sum(dim=1)
            packed_embeddings = pack_padded_sequence(embeddings, lengths.cpu(), batch_first=True, enforce_sorted=False)
            states = pad_packed_sequence(self.network(packed_embeddings)[0], batch_first=True)[0] + embeddings
            return (states * token_mask[..., None]).sum(dim=1) / lengths[:, None]
        states = self.network(embeddings, src_key_padding_mask=~token_mask)
        return (states * token_mask[..., None]).sum(dim=1).relu()

    def get_config(self) -> dict[str, Any]:
        return {
            "tokenizer": self.processor.tokenizer.to_str(),
            "max_tokens": self.processor.max_tokens,
            "network": self._network_config,
        }


class PretrainedGlossEncoder(GlossEncoder):
    """A pretrained model's sentence vectors.

    Without sentence-transformers settings, a vector is the mean of the last layer, including special tokens.

    Args:
        source: The pretrained model.
        processor: The processor that was built from `source`.
        head: The pooling and the later modules. None builds them without weights, which `load_state_dict` then sets.
    """

    processor: PretrainedGlossProcessor

    def __init__(
        self, source: PretrainedModel, processor: PretrainedGlossProcessor, head: SentenceHead | None = None
    ) -> None:
        super().__init__()
        self.processor = processor
        self.backbone = source.load_body().requires_grad_(True)
        processor.input_format.write_to_config(self.backbone.config)
        self.head = head or SentenceHead(processor.settings or SentenceSettings(), source.output_dimension)
        self.width = self.head.dimension

    @classmethod
    def from_pretrained(cls, source: PretrainedModel, processor: PretrainedGlossProcessor) -> Self:
        """Returns an encoder that also has the weights of the sentence-transformers modules of `source`."""
        settings = processor.settings
        head = SentenceHead.from_pretrained(source, settings, source.output_dimension) if settings else None
        return cls(source, processor, head)

    def forward(self, token_ids: torch.Tensor) -> torch.Tensor:
        token_mask = token_ids != PADDING_ID
        input_ids = token_ids.where(token_mask, self.processor.tokenizer.pad_token_id or 0)
        states = self.backbone(input_ids=input_ids, attention_mask=token_mask.long())[0]
        positions = torch.arange(token_ids.shape[1], device=token_ids.device)
        return self.head(states, token_mask & (positions >= self.processor.input_builder.first_pooled_index))

    def get_config(self) -> dict[str, Any]:
        processor = self.processor
        return {
            "files": serialize_model_files(self.backbone.config, processor.tokenizer),
            "max_tokens": processor.input_builder.builder.max_tokens,
            "sentence_settings": asdict(processor.settings) if processor.settings else None,
        }


def restore_gloss_encoder(config: dict[str, Any], weights: dict[str, torch.Tensor]) -> GlossEncoder:
    """Builds an encoder from the results of its `get_config` and `state_dict`. Call `load_state_dict` afterwards."""
    if "files" not in config:
        return ScratchGlossEncoder(restore_scratch_processor(config), **config["network"])
    source = FineTunedModel(config["files"], weights)
    settings = SentenceSettings(**config["sentence_settings"]) if config["sentence_settings"] else None
    return PretrainedGlossEncoder(source, PretrainedGlossProcessor(source, config["max_tokens"], settings))


def restore_scratch_processor(config: dict[str, Any]) -> ScratchGlossProcessor:
    """Builds the processor from the result of `ScratchGlossEncoder.get_config`."""
    return ScratchGlossProcessor(Tokenizer.from_str(config["tokenizer"]), config["max_tokens"])
