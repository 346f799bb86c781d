"""Batched inference on tokenized inputs, with the fastest network that supports the model."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import torch

from lexsem.encoders.options import Pooling
from lexsem.encoders.transformer.bert_family import BertNetwork, has_bert_architecture
from lexsem.encoders.transformer.decomposition import Decomposer, create_decomposer, require_decomposable
from lexsem.encoders.transformer.generic_network import GenericNetwork
from lexsem.encoders.transformer.inputs import InputBuilder, LocatedSpan, ModelInput
from lexsem.encoders.transformer.int8 import quantize_model
from lexsem.encoders.transformer.pretrained import PretrainedModel
from lexsem.runtime.batching import make_token_batches
from lexsem.runtime.progress import show_progress

_POOLED_SLICES = {"mean": slice(None), "sum": slice(None), "first": slice(1), "all_but_last": slice(-1)}


@dataclass
class BatchRunner:
    """An inference engine that runs inputs in batches of similar length. It loads the weights on first use.

    Attributes:
        pretrained: The source of the weights.
        depth: The number of Transformer blocks.
        device: The device of the network and of the states.
        bf16: Whether the network runs in bfloat16.
        batch_tokens: The maximum number of tokens in a batch.
        terms: The indices of the terms whose sum replaces each hidden state, or None.
        int8: Whether the matrix products are quantized.
        concatenate_terms: Whether the concatenation of all four terms replaces each hidden state.
    """

    pretrained: PretrainedModel
    depth: int
    device: torch.device
    bf16: bool
    batch_tokens: int
    terms: list[int] | None = None
    int8: bool = False
    concatenate_terms: bool = False

    def iterate_token_states(
        self, inputs: Sequence[ModelInput], layers: list[int]
    ) -> Iterator[tuple[int, torch.Tensor]]:
        """Yields each input's index and its states [tokens, layers, dimension], in batch order."""
        for batch, states in self.compute_batch_states(inputs, layers):
            yield from zip(batch, states, strict=True)

    def compute_batch_states(
        self, inputs: Sequence[ModelInput], layers: list[int]
    ) -> Iterator[tuple[list[int], Sequence[torch.Tensor]]]:
        """Yields, for each batch, indices into `inputs` and the states [tokens, layers, dimension] of those inputs."""
        for batch in self.make_batches(inputs):
            lengths = [len(inputs[index].ids) for index in batch]
            rows = torch.arange(sum(lengths), device=self.device)
            with torch.inference_mode():
                states = self._compute_states([inputs[index] for index in batch], rows, layers)
            yield batch, states.split(lengths)

    def make_batches(self, inputs: Sequence[ModelInput]) -> Iterable[list[int]]:
        """Returns batches of indices into `inputs`, grouped by length. Iterating over them shows a progress bar."""
        batches = make_token_batches([len(item.ids) for item in inputs], self.batch_tokens)
        return show_progress(batches, "Encoding", unit="batch")

    def iterate_pooled_vectors(
        self, spans: Sequence[LocatedSpan], layers: list[int], pooling: Pooling
    ) -> Iterator[tuple[list[int], np.ndarray]]:
        """Yields, for each batch, indices into `spans` and their pooled vectors [spans, layers, dimension].

        Each distinct input is run once. A span without positions gives NaN, and a batch of only such spans has a last
        axis of size 1.
        """
        span_indices_by_input: dict[ModelInput, list[int]] = defaultdict(list)
        for span_index, span in enumerate(spans):
            span_indices_by_input[span.input].append(span_index)
        distinct_inputs = list(span_indices_by_input)
        for batch in self.make_batches(distinct_inputs):
            inputs = [distinct_inputs[index] for index in batch]
            span_indices, span_rows, offset = [], [], 0
            for model_input in inputs:
                for span_index in span_indices_by_input[model_input]:
                    positions = spans[span_index].positions
                    pooled_positions = positions[_POOLED_SLICES[pooling]] or positions
                    span_indices.append(span_index)
                    span_rows.append([offset + position for position in pooled_positions])
                offset += len(model_input.ids)
            yield span_indices, self._pool_batch(inputs, span_rows, layers, pooling)

    @torch.inference_mode()
    def _pool_batch(
        self, inputs: list[ModelInput], span_rows: list[list[int]], layers: list[int], pooling: Pooling
    ) -> np.ndarray:
        lengths = torch.tensor([len(rows) for rows in span_rows], device=self.device)
        all_rows = torch.tensor([row for rows in span_rows for row in rows], dtype=torch.long, device=self.device)
        if not len(all_rows):
            return np.full((len(span_rows), len(layers), 1), np.nan, np.float32)
        unique_rows, inverse_indices = all_rows.unique(return_inverse=True)
        states = self._compute_states(inputs, unique_rows, layers).flatten(1)
        mode = "sum" if pooling == "sum" else "mean"
        vectors = torch.nn.functional.embedding_bag(inverse_indices, states, lengths.cumsum(0) - lengths, mode=mode)
        vectors[lengths == 0] = torch.nan
        return vectors.view(len(span_rows), len(layers), -1).cpu().numpy()

    def _compute_states(self, inputs: list[ModelInput], rows: torch.Tensor, layers: list[int]) -> torch.Tensor:
        if not (self.terms or self.concatenate_terms):
            return self._network(inputs, rows, layers)
        terms = self.decomposer.compute_terms(inputs, rows, layers)
        return (terms.flatten(2) if self.concatenate_terms else terms[:, :, self.terms].sum(dim=2)).float()

    @cached_property
    def decomposer(self) -> Decomposer:
        """The network that computes the four terms. An unsupported architecture raises an `InputError`."""
        require_decomposable(self.pretrained.name, self.pretrained.config)
        return create_decomposer(self.pretrained.load_body().to(self.device), self.bf16)

    @cached_property
    def _network(self) -> GenericNetwork | BertNetwork:
        model = self.pretrained.load_body().to(self.device)
        if self.int8:
            return quantize_model(model, InputBuilder(self.pretrained.load_tokenizer(), model.config))
        if has_bert_architecture(model.config):
            return BertNetwork(model, self.bf16)
        return GenericNetwork(model, self.depth, self.bf16)
