"""The sentences of the encoding benchmarks, and a baseline that batches them by length."""

import random
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

import numpy as np
import torch
from transformers import AutoModel, AutoTokenizer

from lexsem import Encoder, Usage
from lexsem.corpora.corpus import Corpus
from lexsem.corpora.similarity.cosimlex import read_cosimlex
from lexsem.corpora.similarity.wic import read_wic
from lexsem.runtime.batching import make_token_batches

type System = Callable[[Sequence[Usage]], Any]
type Forward = Callable[[Any], torch.Tensor]  # from a tokenizer's output to the last layer's states


def sample_usages(model_name: str, short_count: int, long_count: int) -> Iterator[tuple[list[Usage], int]]:
    """Yields `short_count` usages of WiC and then `long_count` of CoSimLex, each list with its token count."""
    tokenizer = AutoTokenizer.from_pretrained(model_name)
    corpora = Corpus(read_wic, "wic"), Corpus(partial(read_cosimlex, language="en"), "cosimlex")
    for corpus, count in zip(corpora, (short_count, long_count), strict=True):
        distinct = list({usage.text: usage for pair in corpus.read() for usage in (pair.first, pair.second)}.values())
        usages = random.Random(0).sample(distinct, min(count, len(distinct)))
        yield usages, sum(map(len, tokenizer([usage.text for usage in usages])["input_ids"]))


def make_autocast_forward(encoder: Encoder) -> Forward:
    """Returns the forward pass of `transformers` for the model of `encoder`, in bf16 if `encoder.bf16`."""
    model = AutoModel.from_pretrained(encoder.name).to(encoder.device)

    def forward(inputs: Any) -> torch.Tensor:
        with torch.autocast(encoder.device.type, torch.bfloat16, enabled=encoder.bf16):
            return model(**inputs.to(encoder.device)).last_hidden_state

    return forward


def make_sorted_loop(encoder: Encoder, forward: Forward) -> System:
    """Returns a system that runs `forward` on batches sorted by length, of at most `encoder.batch_tokens`."""
    tokenizer = AutoTokenizer.from_pretrained(encoder.name)

    @torch.inference_mode()
    def embed(usages: Sequence[Usage]) -> np.ndarray:
        lengths = [len(ids) for ids in tokenizer([usage.text for usage in usages])["input_ids"]]
        vectors = np.empty((len(usages), encoder.dimension), np.float32)
        for batch in make_token_batches(lengths, encoder.batch_tokens):
            texts = [usages[index].text for index in batch]
            inputs = tokenizer(texts, padding=True, return_offsets_mapping=True, return_tensors="pt")
            starts, ends = inputs.pop("offset_mapping").unbind(-1)
            spans = torch.tensor([[usages[index].start, usages[index].end] for index in batch])
            states = forward(inputs).float()
            target_mask = ((starts < spans[:, 1:]) & (ends > spans[:, :1])).to(states)
            vectors[batch] = ((target_mask[:, None] @ states)[:, 0] / target_mask.sum(1, keepdim=True)).cpu()
        return vectors

    return embed
