"""Classifiers that need no training, which are reported beside the probes."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
import torch
from torch.nn.functional import normalize

from lexsem.encoders.transformer.encoder import Encoder
from lexsem.splits.labelled_tokens import LabelledToken

_TOKEN_CHUNK_SIZE = 1024


def predict_with_neighbours(
    mixing_matrix: torch.Tensor,
    training_tokens: Sequence[LabelledToken],
    training_features: torch.Tensor,
    tokens: Sequence[LabelledToken],
    features: torch.Tensor,
    neighbour_count: int,
) -> np.ndarray:
    """Labels each token by a majority vote of the training tokens of its lemma that have the highest cosine.

    Args:
        mixing_matrix: [views, components], from `Views.build_mixing_matrix`.
        training_tokens: The candidate neighbours.
        training_features: [training_tokens, components, dim].
        tokens: The tokens to label.
        features: [tokens, components, dim].
        neighbour_count: The number of votes. Among tied labels, that of the nearest neighbour wins.

    Returns:
        The labels [views, tokens], with "" for a lemma that has no training token.
    """
    training_labels = np.array([token.label for token in training_tokens], dtype=object)
    labels, label_ids = np.unique(training_labels, return_inverse=True)
    training_indices_by_lemma, view_count = _group_by_lemma(training_tokens), len(mixing_matrix)
    predictions = np.full((view_count, len(tokens)), "", dtype=object)
    for lemma, token_indices in _group_by_lemma(tokens).items():
        if not (candidate_indices := training_indices_by_lemma.get(lemma)):
            continue
        candidate_features, query_features = training_features[candidate_indices], features[token_indices]
        vote_count = min(neighbour_count, len(candidate_indices))
        # A frequent lemma takes one view at a time, to bound memory. Each of the many rare ones takes all in one step.
        view_chunk_size = view_count if len(candidate_indices) < _TOKEN_CHUNK_SIZE else 1
        for view_indices in torch.arange(view_count).split(view_chunk_size):
            candidates = normalize(_compute_views(mixing_matrix[view_indices], candidate_features), dim=2)
            queries = normalize(_compute_views(mixing_matrix[view_indices], query_features), dim=2)
            neighbour_chunks = [
                (chunk @ candidates.mT).topk(vote_count).indices for chunk in queries.split(_TOKEN_CHUNK_SIZE, dim=1)
            ]
            votes = label_ids[candidate_indices][torch.cat(neighbour_chunks, dim=1).numpy()]
            winner_indices = (votes[..., None] == votes[..., None, :]).sum(axis=3).argmax(axis=2)
            winning_ids = np.take_along_axis(votes, winner_indices[..., None], axis=2)[..., 0]
            predictions[view_indices.numpy()[:, None], token_indices] = labels[winning_ids]
    return predictions


def predict_with_output_layer(encoder: Encoder, mixing_matrix: torch.Tensor, features: torch.Tensor) -> np.ndarray:
    """Returns [views, tokens], the subword that the output layer of a masked language model predicts from each view.

    Args:
        encoder: The masked language model.
        mixing_matrix: [views, components], from `Views.build_mixing_matrix`.
        features: [tokens, components, dim].
    """
    chunks = _compute_views(mixing_matrix, features).flatten(0, 1).split(_TOKEN_CHUNK_SIZE)
    token_ids = np.concatenate([encoder.compute_output_logits(chunk.numpy()).argmax(axis=1) for chunk in chunks])
    subwords = [encoder.inputs.tokenizer.id_to_token(token_id) or "" for token_id in token_ids.tolist()]
    return np.array(subwords, dtype=object).reshape(len(mixing_matrix), -1)


def _compute_views(mixing_matrix: torch.Tensor, features: torch.Tensor) -> torch.Tensor:
    """Returns [views, tokens, dim]."""
    return torch.tensordot(mixing_matrix, features, ([1], [1]))


def _group_by_lemma(tokens: Sequence[LabelledToken]) -> dict[str, list[int]]:
    indices_by_lemma = defaultdict(list)
    for index, token in enumerate(tokens):
        indices_by_lemma[token.lemma].append(index)
    return indices_by_lemma
