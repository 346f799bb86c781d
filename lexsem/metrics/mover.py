"""MoverScore (Zhao et al. 2019), version 2, as CoDWoE's scorer calls it."""

import string
from collections.abc import Sequence

import numpy as np
import ot
from tokenizers.normalizers import BertNormalizer
from torch.nn.functional import normalize

from lexsem.encoders.transformer.encoder import Encoder
from lexsem.runtime.batching import iterate_chunks

DEFAULT_MOVER_MODEL = "distilbert/distilbert-base-multilingual-cased"

_PAIR_CHUNK_SIZE = 2000
# MoverScore sets `do_lower_case` even on a cased tokenizer, and BERT's tokenizer then also strips accents.
_NORMALIZER = BertNormalizer(lowercase=True)
_PUNCTUATION = frozenset(string.punctuation)


def compute_mover_scores(encoder: Encoder, predictions: Sequence[str], references: Sequence[str]) -> np.ndarray:
    """Returns [items]: 1 minus the earth mover's distance between each prediction's tokens and its reference's.

    Tokens are unit vectors of the last layer, with uniform weights. Special tokens are included. Punctuation and a
    word's subwords after the first are excluded.
    """
    scores = []
    for pairs in iterate_chunks(zip(predictions, references, strict=True), _PAIR_CHUNK_SIZE):
        vectors = _embed_tokens(encoder, list(dict.fromkeys(text for pair in pairs for text in pair)))
        scores += [1 - _compute_mover_distance(vectors[first], vectors[second]) for first, second in pairs]
    return np.array(scores)


def _embed_tokens(encoder: Encoder, texts: list[str]) -> dict[str, np.ndarray]:
    inputs = [text.input for text in encoder.inputs.encode_texts([[_NORMALIZER.normalize_str(text)] for text in texts])]
    vectors = {}
    for index, states in encoder.iterate_token_states(inputs):
        tokens = (encoder.inputs.tokenizer.id_to_token(token_id) or "" for token_id in inputs[index].ids)
        mask = [token not in _PUNCTUATION and "##" not in token for token in tokens]
        vectors[texts[index]] = normalize(states[:, 0], dim=1).cpu().numpy()[mask]
    return vectors


def _compute_mover_distance(first: np.ndarray, second: np.ndarray) -> float:
    if first is second:
        return 0.0
    costs = np.sqrt(np.maximum(2 - 2 * (first @ second.T).astype(float), 0))
    return float(ot.emd2(ot.unif(len(first)), ot.unif(len(second)), costs, center_dual=False, check_marginals=False))
