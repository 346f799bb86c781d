"""Pairs of usages -> Transformer inputs and the token positions of their targets."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import accumulate
from typing import Literal, NamedTuple, Self

import torch

from lexsem.encoders.scope import Scope
from lexsem.encoders.transformer.inputs import InputBuilder, LocatedSpan, ModelInput
from lexsem.errors import InputError
from lexsem.records import Usage, UsagePair
from lexsem.runtime.batching import iterate_chunks

type HeadInput = Literal["first", "second", "modifier", "cls"]

_TOKENIZER_CHUNK_SIZE = 4096  # The tokenizer's output is large, so only this many pairs are tokenized at a time.


class PairExample(NamedTuple):
    spans: tuple[LocatedSpan, ...]  # one for each input of the head, in each order
    label: int


class PairBatch(NamedTuple):
    inputs: tuple[ModelInput, ...]
    positions: torch.Tensor  # [tokens, 2]: the input index and position of each token of each span
    offsets: torch.Tensor  # [spans]: the start of each span in `positions`
    labels: torch.Tensor  # [pairs]

    def to(self, device: torch.device, non_blocking: bool = False) -> Self:
        """Moves the tensors. Without this method, Lightning would recurse into every token id of `inputs`."""
        tensors = (tensor.to(device, non_blocking=non_blocking) for tensor in self[1:])
        return type(self)(self.inputs, *tensors)


@dataclass(frozen=True)
class PairProcessor:
    """The `Processor` of a `PairModel`.

    Attributes:
        builder: Tokenizes the texts.
        head_inputs: The spans whose vectors the head reads.
        together: Whether both texts of a pair form one input.
        both_orders: Whether each pair is also encoded with its texts swapped.
    """

    builder: InputBuilder
    head_inputs: tuple[HeadInput, ...]
    together: bool = True
    both_orders: bool = False

    def __post_init__(self) -> None:
        if "modifier" in self.head_inputs and (self.both_orders or self.builder.marks):
            raise InputError("A head that reads the adjective takes neither model.both_orders nor model.mark.")
        if "cls" in self.head_inputs and not (self.together and self.builder.opens_with_special_token):
            raise InputError("The CLS head needs model.together=true, and a model whose input starts with [CLS].")

    def encode(self, items: Sequence[UsagePair]) -> list[PairExample]:
        """Returns one example for each pair."""
        examples = []
        for pairs in iterate_chunks(items, _TOKENIZER_CHUNK_SIZE):
            pair_spans = self._locate_head_inputs(pairs)
            if self.both_orders:
                swapped_pairs = [replace(pair, first=pair.second, second=pair.first) for pair in pairs]
                both_orders = zip(pair_spans, self._locate_head_inputs(swapped_pairs), strict=True)
                pair_spans = [spans + swapped_spans for spans, swapped_spans in both_orders]
            examples += [PairExample(spans, int(pair.label)) for spans, pair in zip(pair_spans, pairs, strict=True)]
        return examples

    def get_lengths(self, examples: Sequence[PairExample]) -> list[tuple[int]]:
        """Returns the token count of each example, with its inputs padded to the longest one."""
        input_sets = ({span.input for span in example.spans} for example in examples)
        return [(len(inputs) * max(len(model_input.ids) for model_input in inputs),) for inputs in input_sets]

    def collate(self, examples: Sequence[PairExample]) -> PairBatch:
        """Returns a batch that has each distinct input once."""
        spans = [span for example in examples for span in example.spans]
        inputs = tuple(dict.fromkeys(span.input for span in spans))
        index_by_input = {model_input: index for index, model_input in enumerate(inputs)}
        return PairBatch(
            inputs,
            torch.tensor([(index_by_input[span.input], position) for span in spans for position in span.positions]),
            torch.tensor([0, *accumulate(len(span.positions) for span in spans[:-1])]),
            torch.tensor([example.label for example in examples]),
        )

    def _locate_head_inputs(self, pairs: Sequence[UsagePair]) -> list[tuple[LocatedSpan, ...]]:
        columns = {}
        columns["first"], columns["second"] = self._locate_targets([(pair.first, pair.second) for pair in pairs])
        columns["cls"] = [LocatedSpan(span.input, [0]) for span in columns["first"]]
        if "modifier" in self.head_inputs:
            _, columns["modifier"] = self._locate_targets([(pair.first, _get_modifier(pair)) for pair in pairs])
        return list(zip(*(columns[name] for name in self.head_inputs), strict=True))

    def _locate_targets(self, pairs: Sequence[tuple[Usage, Usage]]) -> tuple[list[LocatedSpan], list[LocatedSpan]]:
        groups = pairs if self.together else [(usage,) for pair in pairs for usage in pair]
        spans = list(self.builder.locate_spans(groups, Scope()))
        return spans[::2], spans[1::2]


def _get_modifier(pair: UsagePair) -> Usage:
    if pair.modifier is None:
        raise InputError(
            f"The TOK head needs the adjective in {pair.second.text!r}. Add a modifier column, or use another head."
        )
    return pair.modifier
