"""Streaming of the vectors of all tokens in a corpus."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np
import torch

from lexsem.corpora.wordforms import WORD
from lexsem.encoders.base import BaseEncoder
from lexsem.encoders.transformer.encoder import Encoder
from lexsem.errors import InputError
from lexsem.records import Usage
from lexsem.runtime.batching import iterate_chunks

_GROUP_CHUNK_SIZE = 2048
_MAX_BUFFER_BYTES = 1 << 30


class Tokens(NamedTuple):
    """The tokens of one group of texts.

    Attributes:
        group: The index of the group.
        types: The string of each token.
        segments: [tokens], the index within the group of each token's text.
        vectors: [tokens, dimension].
    """

    group: int
    types: list[str]
    segments: torch.Tensor
    vectors: torch.Tensor


def stream_tokens(encoder: BaseEncoder, groups: Sequence[Sequence[str]], layer: int = -1) -> Iterator[Tokens]:
    """Yields the tokens of each group that has any. The order is deterministic, but is not that of `groups`.

    Args:
        encoder: A Transformer encodes a group as one input, and yields its subwords, except special and unknown
            tokens. Any other encoder yields the words that it has a vector for, in lower case.
        groups: One or two texts each.
        layer: The layer of the vectors.
    """
    layer = encoder.resolve_layer(layer)
    if isinstance(encoder, Encoder) and encoder.dimension != encoder.token_dimension:
        raise InputError(
            f"{encoder.name} has different dimensions for sentences and for tokens. Set encoder.scope=target."
        )
    encoder.fit(Usage.whole(text) for group in groups for text in group)
    embed_chunk = partial(_embed_subwords, encoder) if isinstance(encoder, Encoder) else partial(_embed_words, encoder)
    for chunk_index, chunk in enumerate(iterate_chunks(groups, _GROUP_CHUNK_SIZE)):
        for tokens in embed_chunk(chunk, layer):
            if tokens.types:
                yield tokens._replace(group=chunk_index * _GROUP_CHUNK_SIZE + tokens.group)


class BufferedTokenStream:
    """The result of `stream_tokens`, for several passes. Vectors are buffered up to 1 GiB, and else recomputed."""

    def __init__(self, encoder: BaseEncoder, groups: Sequence[Sequence[str]], layer: int = -1) -> None:
        self._open_stream = partial(stream_tokens, encoder, groups, layer)
        self._buffer: list[Tokens] | None = None

    def __iter__(self) -> Iterator[Tokens]:
        return self._stream_into_buffer() if self._buffer is None else iter(self._buffer)

    def _stream_into_buffer(self) -> Iterator[Tokens]:
        buffer, byte_count = [], 0
        for tokens in self._open_stream():
            buffer.append(tokens)
            if (byte_count := byte_count + tokens.vectors.nbytes) > _MAX_BUFFER_BYTES:
                buffer.clear()
            yield tokens
        self._buffer = buffer if byte_count <= _MAX_BUFFER_BYTES else None


def _embed_subwords(encoder: Encoder, groups: Sequence[Sequence[str]], layer: int) -> Iterator[Tokens]:
    text_inputs = encoder.inputs.encode_texts(groups)
    for index, states in encoder.iterate_token_states([text_input.input for text_input in text_inputs], layer):
        (token_ids, _), spans = text_inputs[index]
        segment_by_position = {
            position: segment
            for segment, span in enumerate(spans)
            for position in span
            if token_ids[position] != encoder.inputs.unknown_id
        }
        positions, segments = list(segment_by_position), torch.tensor(list(segment_by_position.values()))
        types = [encoder.inputs.tokenizer.id_to_token(token_ids[position]) or "" for position in positions]
        yield Tokens(index, types, segments, states[positions, 0].float().cpu())


def _embed_words(encoder: BaseEncoder, groups: Sequence[Sequence[str]], layer: int) -> Iterator[Tokens]:
    for index, group in enumerate(groups):
        matches = [(segment, match) for segment, text in enumerate(group) for match in WORD.finditer(text)]
        vectors = encoder.embed([Usage(match.string, *match.span()) for _, match in matches], layer)[:, 0]
        valid_rows = np.flatnonzero(~np.isnan(vectors[:, 0])).tolist()
        segments = torch.tensor([matches[row][0] for row in valid_rows])
        types = [matches[row][1].group().lower() for row in valid_rows]
        yield Tokens(index, types, segments, torch.from_numpy(vectors[valid_rows]))
