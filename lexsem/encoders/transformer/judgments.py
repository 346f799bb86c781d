"""Scores of a word's fit in its sentence, from a causal language model or ELECTRA's discriminator."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
import transformers
from torch.nn.functional import cross_entropy, logsigmoid

from lexsem.checkpoints.files import Checkpoint
from lexsem.encoders.scope import Scope
from lexsem.encoders.transformer.encoder import Encoder
from lexsem.encoders.transformer.generic_network import pad_inputs
from lexsem.encoders.transformer.inputs import LocatedSpan
from lexsem.records import Usage


def is_causal(encoder: Encoder) -> bool:
    """Returns whether the encoder's model was saved as a causal language model."""
    architectures = encoder.pretrained.config.architectures or ()
    return any(name.endswith(("ForCausalLM", "LMHeadModel")) for name in architectures)


def is_discriminator(encoder: Encoder) -> bool:
    """Returns whether the encoder's model was saved with ELECTRA's discriminator head."""
    if Path(encoder.name).suffix == ".ckpt":
        return Checkpoint.read(encoder.name).kind == "electra"
    return "ElectraForPreTraining" in (encoder.pretrained.config.architectures or ())


@torch.inference_mode()
def score_sentences(encoder: Encoder, usages: Sequence[Usage]) -> np.ndarray:
    """Returns [usages]: a causal language model's log-probability of each text (Mickus 2022, Eq. 5.5).

    The whole text is scored, so the words after the target count too. A target of only unknown tokens gives NaN.
    """
    model = encoder.pretrained.load_with_head(transformers.AutoModelForCausalLM, "a causal language model")
    model.to(encoder.device)
    spans = encoder.inputs.locate_in_vocabulary([[usage] for usage in usages], Scope())
    inputs = [span.input for span in spans]
    scores = np.zeros(len(inputs))
    for batch in encoder.runner.make_batches(inputs):
        arguments = pad_inputs(model, [inputs[index] for index in batch])
        logits, next_ids = model(**arguments, use_cache=False).logits, arguments["input_ids"].roll(-1, dims=1)
        losses = cross_entropy(logits.flatten(0, 1), next_ids.flatten(), reduction="none").view_as(next_ids)
        scores[batch] = -(losses[:, :-1] * arguments["attention_mask"][:, 1:]).sum(dim=1).cpu().numpy()
    return _mask_unknown_targets(encoder, usages, spans, scores)


@torch.inference_mode()
def score_original_tokens(encoder: Encoder, usages: Sequence[Usage]) -> np.ndarray:
    """Returns [usages]: ELECTRA's log-probability that no token of the target was replaced (Mickus 2022, Eq. 5.4).

    A target of only unknown tokens gives NaN.
    """
    spans = encoder.inputs.locate_in_vocabulary([[usage] for usage in usages], Scope())
    head, scores = _load_discriminator_head(encoder).to(encoder.device), np.zeros(len(spans))
    for index, states in encoder.iterate_token_states([span.input for span in spans]):
        scores[index] = logsigmoid(-head(states[list(spans[index].positions), 0].float())).sum().item()
    return _mask_unknown_targets(encoder, usages, spans, scores)


def _mask_unknown_targets(
    encoder: Encoder, usages: Sequence[Usage], spans: Sequence[LocatedSpan], scores: np.ndarray
) -> np.ndarray:
    scores[[not span.positions for span in spans]] = np.nan
    encoder.count_missing(usages, scores)
    return scores


def _load_discriminator_head(encoder: Encoder) -> torch.nn.Module:
    if Path(encoder.name).suffix != ".ckpt":
        model = encoder.pretrained.load_with_head(transformers.AutoModelForPreTraining, "ELECTRA")
        return model.discriminator_predictions
    head = transformers.models.electra.modeling_electra.ElectraDiscriminatorPredictions(encoder.pretrained.config)
    weights = Checkpoint.read(encoder.name).weights
    head.load_state_dict({name: weights[f"head.{name}"] for name in head.state_dict()})
    return head
