"""Log-probabilities and output logits of a masked language model."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import numpy as np
import torch

from lexsem.encoders.transformer.generic_network import pad_inputs
from lexsem.encoders.transformer.inputs import LocatedSpan, ModelInput
from lexsem.runtime.batching import make_token_batches


def compute_masked_log_probabilities(
    model: Any, spans: Sequence[LocatedSpan], mask_id: int, batch_tokens: int
) -> np.ndarray:
    """Returns [spans]: the log-probability of each span's tokens, or NaN for a span without positions.

    It follows the chain rule: a token is predicted with the span's earlier tokens visible, and with itself and the
    later ones masked.
    """
    # Candidates for the same position produce the same query, which is run only once.
    targets_by_query: dict[tuple[ModelInput, int], list[tuple[int, int]]] = defaultdict(list)
    for span_index, ((token_ids, type_ids), positions) in enumerate(spans):
        for position in positions:
            stop = positions[-1] + 1
            masked_ids = token_ids[:position] + (mask_id,) * (stop - position) + token_ids[stop:]
            targets_by_query[ModelInput(masked_ids, type_ids), position].append((span_index, token_ids[position]))

    queries, totals = list(targets_by_query), np.array([0.0 if span.positions else np.nan for span in spans])
    for batch in make_token_batches([len(model_input.ids) for model_input, _ in queries], batch_tokens):
        inputs, positions = zip(*(queries[index] for index in batch), strict=True)
        distributions = _compute_position_logits(model, inputs, positions).log_softmax(dim=-1).cpu().numpy()
        for index, log_probabilities in zip(batch, distributions, strict=True):
            for span_index, token_id in targets_by_query[queries[index]]:
                totals[span_index] += log_probabilities[token_id]
    return totals


def _compute_position_logits(model: Any, inputs: Sequence[ModelInput], positions: Sequence[int]) -> torch.Tensor:
    """Returns [inputs, vocabulary]. Other positions skip the output layer, which costs 25% of BERT's forward pass."""

    def select_positions(_module: Any, _arguments: Any, output: Any) -> None:
        output["last_hidden_state"] = output[0][range(len(inputs)), list(positions)][:, None]

    with model.base_model.register_forward_hook(select_positions):
        return model(**pad_inputs(model, inputs)).logits[:, 0].float()


@torch.inference_mode()
def apply_output_layer(model: Any, vectors: torch.Tensor) -> torch.Tensor:
    """Returns the logits [vectors, vocabulary] of a masked language model for `vectors` [vectors, dimension].

    The output layer's name differs between architectures, so a hook substitutes `vectors` for the base model's output.
    """

    def replace_states(_module: Any, _arguments: Any, output: Any) -> None:
        output["last_hidden_state"] = vectors[None]

    with model.base_model.register_forward_hook(replace_states):
        return model(**pad_inputs(model, [ModelInput((0,), (0,))])).logits[0]
