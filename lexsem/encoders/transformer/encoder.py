"""The Transformer encoder, exported as `lexsem.Encoder`."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from dataclasses import replace
from functools import cached_property
from importlib.metadata import version
from pathlib import Path
from typing import Any, Literal, Self

import numpy as np
import torch

from lexsem.bounds import NonNegativeFloat, NonNegativeInt, PositiveInt
from lexsem.encoders.base import BaseEncoder, Layers
from lexsem.encoders.cache import VectorCache, compute_cached
from lexsem.encoders.defaults import ENGLISH_ENCODER
from lexsem.encoders.options import Pooling, Precision
from lexsem.encoders.scope import Scope, ScopeKind
from lexsem.encoders.terms import TERMS, get_term_indices
from lexsem.encoders.transformer.bert_family import has_bert_architecture
from lexsem.encoders.transformer.decomposition import require_decomposable
from lexsem.encoders.transformer.fine_tuned import open_model
from lexsem.encoders.transformer.input_format import parse_marks
from lexsem.encoders.transformer.inputs import InputBuilder, LocatedSpan, ModelInput
from lexsem.encoders.transformer.int8 import has_int8_operators
from lexsem.encoders.transformer.masked import apply_output_layer, compute_masked_log_probabilities
from lexsem.encoders.transformer.pretrained import UntrainedModel
from lexsem.encoders.transformer.runner import BatchRunner
from lexsem.encoders.transformer.sentence_embedder import SentenceEmbedder
from lexsem.errors import InputError, validate_choice
from lexsem.records import Usage
from lexsem.runtime.batching import iterate_chunks
from lexsem.runtime.devices import has_native_bf16, select_device
from lexsem.runtime.storage import compute_code_fingerprint, compute_fingerprint, get_cache_directory


class Encoder(BaseEncoder):
    """An encoder of words in context, based on a Hugging Face Transformer. The weights are loaded on first use.

    Args:
        name: A model's name on the Hub, its directory, or a fine-tuned checkpoint.
        pooling: How the states of the scope's tokens are combined. `all_but_last` is their mean without the last
            token, unless that is the only one.
        scope: The part of the text that a vector represents.
        window: The number of words on each side of the target, for the window scopes.
        precision: `auto` is `bf16` on hardware that supports it, and else `32`. `int8` is faster and less accurate.
        device: A torch device. The default is a CUDA GPU if there is one, and else the CPU.
        max_tokens: A limit on the input length, if lower than the model's. Longer text is truncated around the target.
        batch_tokens: The maximum number of tokens in a batch. The default is 1,024 on a CPU and 32,768 on a GPU.
        cache: Whether to cache vectors on disk.
        cache_gigabytes: The size limit of this model's cache.
        terms: A subset of `input`, `attention`, `feed_forward` and `bias`, whose sum replaces each hidden state.
        marks: The strings to insert before and after each target, such as `["<t>", "</t>"]`. The default is the marks
            that the model was trained with, and `[]` disables them.
        raw_inputs: Whether to pass the output of `AutoTokenizer` to the model unchanged: no start token, no leading
            space, no marks except those in `marks`, and no sentence-transformers settings.

    Attributes:
        token_dimension: The width of a token's state.
        uses_sentence_head: Whether `embed` applies a sentence-transformers model's modules, in which case `dimension`
            can differ from `token_dimension`.
    """

    reads_context = reads_pairs = True

    def __init__(
        self,
        name: str | Path = ENGLISH_ENCODER,
        pooling: Pooling = "mean",
        scope: ScopeKind = "target",
        window: PositiveInt = 3,
        precision: Precision | Literal[32] = "auto",
        device: str | None = None,
        max_tokens: NonNegativeInt | None = None,
        batch_tokens: NonNegativeInt | None = None,
        cache: bool = True,
        cache_gigabytes: NonNegativeFloat = 10,
        terms: str | Sequence[str] | None = None,
        marks: str | Sequence[str] | None = None,
        raw_inputs: bool = False,
    ) -> None:
        super().__init__()
        validate_choice("encoder.pooling", pooling, Pooling)
        precision = validate_choice("encoder.precision", str(precision), Precision)
        self.pooling, self.scope, self.max_tokens = pooling, Scope(scope, window), max_tokens
        self.marks, self.raw_inputs = None if marks is None else parse_marks(marks), raw_inputs
        self.device = select_device(device)
        self.batch_tokens = batch_tokens or (1024 if self.device.type == "cpu" else 32768)
        self.pretrained = open_model(name)
        config = self.pretrained.config.get_text_config(encoder=True)
        self.name, self.depth, self.token_dimension = str(name), config.num_hidden_layers, config.hidden_size
        self.identity = self.pretrained.identity
        has_bf16, int8 = has_native_bf16(self.device), precision == "int8"
        if int8 and not (
            has_bf16 and self.device.type == "cpu" and has_bert_architecture(config) and has_int8_operators()
        ):
            raise InputError(
                "precision=int8 needs a model with BERT's architecture, and a CPU with native bf16 and oneDNN."
            )
        self.bf16 = precision == "bf16" or (precision != "32" and has_bf16)
        self.terms = None if terms is None else get_term_indices(terms)
        if self.terms:
            require_decomposable(self.name, config)
        self.runner = BatchRunner(
            self.pretrained, self.depth, self.device, self.bf16, self.batch_tokens, self.terms, int8
        )
        code_versions = (compute_code_fingerprint("encoders"), version("transformers"), version("tokenizers"))
        self._options_fingerprint = compute_fingerprint(
            code_versions, pooling, self.bf16, int8, max_tokens, self.terms, self.marks
        )
        self._cache_bytes = cache_gigabytes * 1e9 if cache else 0
        self._configure_output()

    def embed_pairs(
        self, pairs: Sequence[tuple[Usage, Usage]], layers: Layers = -1, together: bool = False
    ) -> np.ndarray:
        if not together or not pairs:
            return super().embed_pairs(pairs, layers)
        layer_indices = self.resolve_layers(layers)
        chunks = [
            self._embed_groups(chunk, layer_indices)
            for chunk in iterate_chunks(pairs, self.get_chunk_size(len(layer_indices)) // 2)
        ]
        vectors = np.concatenate(chunks)
        self.count_missing([usage for pair in pairs for usage in pair], vectors)
        return vectors.reshape(len(pairs), 2, len(layer_indices), -1)

    def embed_sentences(self, texts: Sequence[str]) -> np.ndarray:
        """Returns sentence vectors [texts, dimension] from the last layer, without using the cache.

        For a sentence-transformers model they equal those of `SentenceTransformer.encode`. For any other model they
        are the mean over all tokens, including the tokenizer's special tokens.
        """
        return self.sentence_embedder.embed_texts(texts)

    def decompose(self, usages: Iterable[Usage], layers: Layers = -1) -> np.ndarray:
        """Returns [usages, layers, 4, dimension]: the input, attention, feed-forward and bias terms of `embed`."""
        vectors = self.term_encoder.embed(usages, layers)
        return vectors.reshape(*vectors.shape[:2], len(TERMS), self.token_dimension)

    @cached_property
    def term_encoder(self) -> Self:
        """A copy of this encoder whose vectors are the concatenation of the four terms."""
        require_decomposable(self.name, self.pretrained.config)
        return self._clone(
            runner=replace(self.runner, concatenate_terms=True), token_dimension=len(TERMS) * self.token_dimension
        )

    def create_untrained(self, seed: int = 0) -> Self:
        """Returns an encoder with the same architecture, tokenizer and options, and with random weights."""
        source = UntrainedModel(self.pretrained, seed)
        runner = replace(self.runner, pretrained=source)
        return self._clone(pretrained=source, runner=runner, identity=source.identity, missing=Counter())

    def with_scope(self, kind: ScopeKind, window: int = 3) -> Self:
        return self._clone(scope=Scope(kind, window), missing=Counter())

    def use_raw_inputs(self) -> Self:
        """Returns a copy of this encoder with `raw_inputs=True`, which shares its weights."""
        return self._clone(raw_inputs=True)

    def has_vector(self, word: str) -> bool:
        token_ids = self.inputs.tokenize_word(word)
        return bool(token_ids) and not self.inputs.is_unknown(token_ids)

    def embed_located(self, spans: Sequence[LocatedSpan], layers: Layers = -1) -> np.ndarray:
        """Returns [spans, layers, token_dimension] for inputs that are already tokenized, and possibly modified."""
        keys = [
            compute_fingerprint(self._options_fingerprint, tuple(span.input), list(span.positions)) for span in spans
        ]
        layer_indices = self.resolve_layers(layers)

        def compute_batches(indices: list[int]) -> Iterator[tuple[list[int], np.ndarray]]:
            return self.runner.iterate_pooled_vectors([spans[index] for index in indices], layer_indices, self.pooling)

        return compute_cached(self._cache, keys, layer_indices, self.token_dimension, compute_batches)

    def compute_output_logits(self, vectors: np.ndarray) -> np.ndarray:
        """Returns [vectors, vocabulary]: the masked language model's output layer applied to `vectors`."""
        return apply_output_layer(self._masked_lm, torch.from_numpy(vectors).to(self.device)).cpu().numpy()

    def get_token_embeddings(self) -> np.ndarray:
        """Returns the masked language model's input embeddings [vocabulary, dimension]."""
        return self._masked_lm.get_input_embeddings().weight.cpu().numpy()

    def iterate_token_states(
        self, inputs: Sequence[ModelInput], layers: Layers = -1
    ) -> Iterator[tuple[int, torch.Tensor]]:
        """Yields each input's index and its states [tokens, layers, dimension], in batch order and uncached."""
        return self.runner.iterate_token_states(inputs, self.resolve_layers(layers))

    @torch.inference_mode()
    def log_probabilities(self, usages: Iterable[Usage]) -> np.ndarray:
        """Returns [usages]: the natural logarithm of each masked target's probability, computed in float32.

        To score another word in the same context, pass `usage.replaced(word)`. A target of only unknown tokens gives
        NaN.

        Raises:
            InputError: If the model is not a masked language model.

        """
        cache = self._open_cache("-scores", 1)
        chunks = [self._score_chunk(chunk, cache) for chunk in iterate_chunks(usages, self.get_chunk_size(1))]
        return np.concatenate([np.empty(0, np.float32), *chunks])

    def _score_chunk(self, usages: Sequence[Usage], cache: VectorCache | None) -> np.ndarray:
        def compute_batches(indices: list[int]) -> Iterator[tuple[list[int], np.ndarray]]:
            model, mask_id = self._masked_lm, self.inputs.mask_id
            if mask_id is None:
                raise InputError(f"{self.name} has no mask token.")
            spans = self.inputs.locate_in_vocabulary([[usages[index]] for index in indices], Scope())
            scores = compute_masked_log_probabilities(model, spans, mask_id, self.batch_tokens)
            yield list(range(len(indices))), scores[:, None, None]

        scores = compute_cached(
            cache, self._compute_cache_keys([[usage] for usage in usages]), [0], 1, compute_batches
        ).ravel()
        self.count_missing(usages, scores)
        return scores

    def _clone(self, **changes: object) -> Self:
        """Returns a shallow copy with the attributes in `changes`, and resets the properties that depend on them."""
        clone = copy(self)
        vars(clone).update(changes)
        for property_name in ("term_encoder", "sentence_embedder", *(["inputs"] if "raw_inputs" in changes else [])):
            vars(clone).pop(property_name, None)
        clone._configure_output()
        return clone

    def _configure_output(self) -> None:
        """Sets `dimension` and opens the cache. Both depend on the scope, the pooling and the terms."""
        is_default_pooling = self.pooling == "mean" and not (self.terms or self.runner.concatenate_terms)
        self.uses_sentence_head = (
            self.scope.kind == "sentence" and is_default_pooling and self.sentence_embedder.settings is not None
        )
        self.dimension = self.sentence_embedder.head.dimension if self.uses_sentence_head else self.token_dimension
        self._cache = self._open_cache("-terms" if self.runner.concatenate_terms else "", self.token_dimension)

    def _open_cache(self, suffix: str, dimension: int) -> VectorCache | None:
        if not self._cache_bytes:
            return None
        return VectorCache(
            get_cache_directory("vectors") / f"{self.pretrained.identity}{suffix}.sqlite", dimension, self._cache_bytes
        )

    def _compute_cache_keys(self, groups: Sequence[Sequence[Usage]]) -> list[str]:
        spans = ([(usage.text, usage.start, usage.end) for usage in group] for group in groups)
        options = compute_fingerprint(self._options_fingerprint, self.raw_inputs, self.scope)
        return [compute_fingerprint(options, group, member) for group in spans for member in range(len(group))]

    def _embed(self, usages: Sequence[Usage], layers: list[int]) -> np.ndarray:
        groups = [[usage] for usage in usages]
        if not self.uses_sentence_head:
            return self._embed_groups(groups, layers)
        embedder = self.sentence_embedder

        def compute_batches(indices: list[int]) -> Iterator[tuple[list[int], np.ndarray]]:
            return embedder.embed_usages([usages[index] for index in indices], layers)

        keys = [embedder.identity + key for key in self._compute_cache_keys(groups)]
        return compute_cached(
            self._open_cache("-sentences", self.dimension), keys, layers, self.dimension, compute_batches
        )

    def _embed_groups(self, groups: Sequence[Sequence[Usage]], layers: list[int]) -> np.ndarray:
        """Returns [usages, layers, dimension] for groups of equal size. The usages of a group share an input."""

        def compute_batches(indices: list[int]) -> Iterator[tuple[list[int], np.ndarray]]:
            spans = self.inputs.locate_in_vocabulary([groups[index] for index in indices], self.scope)
            return self.runner.iterate_pooled_vectors(spans, layers, self.pooling)

        keys = self._compute_cache_keys(groups) if self._cache else [""] * sum(map(len, groups))
        return compute_cached(
            self._cache, keys, layers, self.token_dimension, compute_batches, group_size=len(groups[0])
        )

    @cached_property
    def inputs(self) -> InputBuilder:
        """The builder of this encoder's inputs, which holds its tokenizer."""
        tokenizer = self.pretrained.load_tokenizer(self.raw_inputs)
        input_format = self.pretrained.resolve_input_format(tokenizer, self.marks, self.raw_inputs)
        return InputBuilder(tokenizer, self.pretrained.config, self.max_tokens, input_format)

    @cached_property
    def sentence_embedder(self) -> SentenceEmbedder:
        """The embedder that applies the model's sentence-transformers settings, if it has any."""
        return SentenceEmbedder(self.runner, self.max_tokens, self.marks, self.raw_inputs)

    @cached_property
    def _masked_lm(self) -> Any:
        return self.pretrained.load_masked_lm().to(self.device)
