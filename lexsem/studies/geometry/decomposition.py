"""Each term's contribution to the embeddings, and how linear the feed-forward modules are (Mickus 2022, 6.3)."""

from collections.abc import Sequence

import numpy as np
import torch

from lexsem.encoders.base import BaseEncoder
from lexsem.encoders.terms import TERMS
from lexsem.encoders.transformer.decomposition.accumulator import FeedForwardHook
from lexsem.encoders.transformer.encoder import Encoder
from lexsem.encoders.transformer.inputs import TextInput
from lexsem.errors import InputError
from lexsem.metrics.bootstrap import bootstrap_sums
from lexsem.metrics.correlations import compute_spearman
from lexsem.metrics.regression import LinearFit
from lexsem.results import Figure, Result, Table
from lexsem.splits.sentence_sample import SentenceSample
from lexsem.studies.layers import add_layer_curves


def measure_decomposition(
    encoder: BaseEncoder, data: SentenceSample, other: str | None = None, fit_linear: bool = True
) -> Result:
    """Measures the fraction of each layer's embeddings that each of the four terms contributes.

    `score` is the input term's mean fraction of the last layer, over the tokens of the text.

    Args:
        encoder: A Transformer.
        data: The sentences.
        other: A model with the same vocabulary and depth, such as a fine-tuned one, to correlate the fractions with.
        fit_linear: Whether to report how well a linear map fits each feed-forward module.
    """
    if not isinstance(encoder, Encoder) or encoder.terms:
        raise InputError("This study splits a whole Transformer into all its terms. Name one, without encoder.terms.")
    inputs = encoder.inputs.encode_texts(data.groups)
    other_encoder = (
        Encoder(
            other,
            precision="bf16" if encoder.bf16 else 32,
            device=str(encoder.device),
            max_tokens=encoder.max_tokens,
            raw_inputs=encoder.raw_inputs,
        )
        if other
        else None
    )
    if other_encoder and (
        other_encoder.depth != encoder.depth
        or [item.input.ids for item in other_encoder.inputs.encode_texts(data.groups)]
        != [item.input.ids for item in inputs]
    ):
        raise InputError(
            f"{other} must have the layers and the vocabulary of {encoder.name}, to compare token by token."
        )
    fits = [LinearFit() for _ in range(encoder.depth * fit_linear)]
    input_fractions = compute_term_fractions(
        encoder, inputs, (lambda block, *tensors: fits[block].add(*tensors)) if fits else None
    )
    token_fractions = np.concatenate(input_fractions)
    if not len(token_fractions):
        raise InputError(f"{encoder.name} finds no token in the text.")

    metrics = []
    for column, term in enumerate(TERMS):
        rows = [(fractions[:, -1, column].sum(), len(fractions)) for fractions in input_fractions]
        estimate = bootstrap_sums(lambda sums: sums[0] / max(sums[1], 1), rows)
        metrics.append(
            Figure(f"share_{term}", f"Share of the {term.replace('_', '-')} term in the last layer", estimate)
        )
    predictions = [
        {
            "text": " ".join(group),
            "tokens": len(fractions),
            **dict(zip(TERMS, fractions[:, -1].mean(axis=0).tolist() if len(fractions) else [None] * 4, strict=True)),
        }
        for group, fractions in zip(data.groups, input_fractions, strict=True)
    ]
    means = token_fractions.mean(axis=0, dtype=float)
    table = [{"layer": layer, **dict(zip(TERMS, values.tolist(), strict=True))} for layer, values in enumerate(means)]
    result = Result(
        metrics, predictions, {"tokens": len(token_fractions)}, tables=[Table("Shares by layer", table[::-1])]
    )
    add_layer_curves(result, "Share", dict(zip(TERMS, means.T.tolist(), strict=True)))
    if fits:
        add_layer_curves(
            result,
            "r² of a linear fit to the feed-forward module",
            {"r2": [np.nan, *(fit.compute_r2() for fit in fits)]},
        )
    if other_encoder:
        other_fractions = np.concatenate(
            compute_term_fractions(other_encoder, other_encoder.inputs.encode_texts(data.groups))
        )
        add_layer_curves(
            result,
            f"Share in {other}",
            {
                f"other_{term}": values
                for term, values in zip(TERMS, other_fractions.mean(axis=0, dtype=float).T.tolist(), strict=True)
            },
        )
        correlations = {
            f"correlation_{term}": [
                compute_spearman(*pair)
                for pair in zip(token_fractions[..., column].T, other_fractions[..., column].T, strict=True)
            ]
            for column, term in enumerate(TERMS)
        }
        add_layer_curves(result, "Spearman between the two models' shares", correlations)
    return result


def compute_term_fractions(
    encoder: Encoder, inputs: Sequence[TextInput], watcher: FeedForwardHook | None = None
) -> list[np.ndarray]:
    """Returns [tokens, layers, 4] for each input: a term's dot product with the embedding, over its squared norm."""
    fractions_by_input: dict[int, np.ndarray] = {}
    for batch in encoder.runner.make_batches([item.input for item in inputs]):
        rows, counts, offset = [], [], 0
        for model_input, spans in (inputs[index] for index in batch):
            rows += [offset + position for span in spans for position in span]
            counts.append(sum(map(len, spans)))
            offset += len(model_input.ids)
        with torch.inference_mode():
            token_indices = torch.tensor(rows, dtype=torch.long, device=encoder.device)
            terms = encoder.runner.decomposer.compute_terms(
                [inputs[index].input for index in batch], token_indices, encoder.resolve_layers("all"), watcher
            )
            products = (terms @ terms.sum(dim=2)[..., None])[..., 0]
            fractions = (products / products.sum(dim=2, keepdim=True)).float().cpu()
        fractions_by_input.update(zip(batch, (part.numpy() for part in fractions.split(counts)), strict=True))
    return [fractions_by_input[index] for index in range(len(inputs))]
