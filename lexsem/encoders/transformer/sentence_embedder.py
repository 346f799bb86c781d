"""Sentence vectors as defined by a model's sentence-transformers files."""

import hashlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property

import numpy as np
import torch

from lexsem.encoders.transformer.inputs import ModelInput
from lexsem.encoders.transformer.runner import BatchRunner
from lexsem.encoders.transformer.sentence_head import SentenceHead
from lexsem.encoders.transformer.sentence_inputs import SentenceInputBuilder
from lexsem.encoders.transformer.sentence_settings import SentenceSettings, read_sentence_settings
from lexsem.records import Usage
from lexsem.runtime.batching import iterate_chunks
from lexsem.runtime.storage import compute_fingerprint

_TOKENIZATION_CHUNK_SIZE = 16384


class SentenceEmbedder:
    """An embedder that applies the sentence-transformers settings of the model of `runner`, or else mean pooling.

    `max_tokens`, `marks` and `raw_inputs` are the options of `Encoder`.
    """

    def __init__(
        self, runner: BatchRunner, max_tokens: int | None, marks: tuple[str, ...] | None, raw_inputs: bool
    ) -> None:
        self.runner, self.max_tokens, self.marks, self.raw_inputs = runner, max_tokens, marks, raw_inputs
        source = runner.pretrained
        self.settings = None if raw_inputs else read_sentence_settings(source)
        width = source.config.get_text_config(encoder=True).hidden_size
        self.head = SentenceHead.from_pretrained(source, self.settings or SentenceSettings(), width).to(runner.device)

    @cached_property
    def inputs(self) -> SentenceInputBuilder:
        """The builder of the inputs, with a separate tokenizer, since the settings can modify it."""
        source = self.runner.pretrained
        tokenizer = source.load_tokenizer(self.raw_inputs)
        input_format = source.resolve_input_format(tokenizer, self.marks, self.raw_inputs)
        return SentenceInputBuilder(tokenizer, source.config, self.max_tokens, input_format, self.settings)

    @cached_property
    def identity(self) -> str:
        """A fingerprint of the settings and the head's weights, which the model's `identity` does not cover."""
        weights = b"".join(tensor.cpu().numpy().tobytes() for tensor in self.head.state_dict().values())
        return compute_fingerprint(self.settings, hashlib.sha256(weights).hexdigest())

    def embed_texts(self, texts: Sequence[str]) -> np.ndarray:
        """Returns [texts, dimension] from the last layer."""
        vectors = np.empty((len(texts), self.head.dimension), np.float32)
        for rows in iterate_chunks(range(len(texts)), _TOKENIZATION_CHUNK_SIZE):
            inputs = [text_input.input for text_input in self.inputs.build_from_texts([texts[row] for row in rows])]
            for indices, batch in self._embed_inputs(inputs, [self.runner.depth]):
                vectors[[rows[index] for index in indices]] = batch[:, 0]
        return vectors

    def embed_usages(self, usages: Sequence[Usage], layers: list[int]) -> Iterator[tuple[list[int], np.ndarray]]:
        """Yields, for each batch, indices into `usages` and [usages, layers, dimension].

        A text of only unknown tokens, or of no tokens, gives NaN.
        """
        spans = self.inputs.build_from_usages(usages)
        is_unknown = self.inputs.builder.is_unknown
        is_missing = np.array(
            [not positions or is_unknown(item.ids[i] for i in positions) for item, positions in spans]
        )
        for indices, vectors in self._embed_inputs([item for item, _ in spans], layers):
            vectors[is_missing[indices]] = np.nan
            yield indices, vectors

    @torch.inference_mode()
    def pool_states(self, states: Sequence[torch.Tensor]) -> np.ndarray:
        """Returns [texts, layers, dimension] for each text's `states` [tokens, layers, width]."""
        padded = torch.nn.utils.rnn.pad_sequence(list(states), batch_first=True)
        positions = torch.arange(padded.shape[1], device=padded.device)
        lengths = positions.new_tensor([len(text_states) for text_states in states])
        mask = (positions >= self.inputs.first_pooled_index) & (positions < lengths[:, None])
        return (
            torch.stack([self.head(layer_states, mask) for layer_states in padded.unbind(dim=2)], dim=1).cpu().numpy()
        )

    def _embed_inputs(self, inputs: list[ModelInput], layers: list[int]) -> Iterator[tuple[list[int], np.ndarray]]:
        indices_by_input = defaultdict(list)
        for index, model_input in enumerate(inputs):
            indices_by_input[model_input].append(index)
        distinct_inputs = list(indices_by_input)
        for batch, states in self.runner.compute_batch_states(distinct_inputs, layers):
            groups = [indices_by_input[distinct_inputs[index]] for index in batch]
            vectors = self.pool_states(states).repeat([len(group) for group in groups], axis=0)
            yield [index for group in groups for index in group], vectors
