"""Semantic similarity of generated glosses to the gold ones, according to a fixed sentence encoder."""

import random
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from torch.nn.functional import normalize

from lexsem.corpora.wordforms import split_words
from lexsem.encoders.transformer.encoder import Encoder
from lexsem.metrics.cosines import l2_normalize
from lexsem.runtime.batching import iterate_chunks

ROUND_TRIP_CANDIDATES = 100

_ITEM_CHUNK_SIZE = 2000
_TIE_TOLERANCE = 1e-6


class Judgment(NamedTuple):
    """The scores of one system's glosses, each [items].

    Attributes:
        bertscore: The BERTScore F1.
        round_trip: The result of `compute_round_trip`.
        sense_accuracy: The result of `SenseInventory.score_glosses`.
    """

    bertscore: np.ndarray
    round_trip: np.ndarray
    sense_accuracy: np.ndarray


class SenseInventory:
    """The senses that the scored items have, by headword. Glosses with the same words are one sense.

    Every candidate sense has an item, and the items of each sense have a total weight of 1. A system that gives one
    gloss for each headword therefore has a weighted mean score of exactly `chance`, on any subset of a split.

    Args:
        headwords: The headword of each item.
        references: The gold gloss of each item.

    Attributes:
        weights: [items], 1 / the item count of the item's sense, or 0 if its headword has one sense.
        chance: The weighted mean score of a random choice, or NaN if no headword has several senses.
    """

    def __init__(self, headwords: Sequence[str], references: Sequence[str]) -> None:
        self._item_senses = [
            (headword, tuple(split_words(gloss))) for headword, gloss in zip(headwords, references, strict=True)
        ]
        self._senses: dict[str, dict[tuple[str, ...], str]] = defaultdict(dict)
        for (headword, words), gloss in sorted(zip(self._item_senses, references, strict=True)):
            self._senses[headword].setdefault(words, gloss)
        item_counts = Counter(self._item_senses)
        self.weights = np.array([(len(self._senses[key[0]]) > 1) / item_counts[key] for key in self._item_senses])
        sense_counts = [len(senses) for senses in self._senses.values() if len(senses) > 1]
        self.chance = len(sense_counts) / sum(sense_counts) if sense_counts else np.nan

    def score_glosses(self, predicted_vectors: np.ndarray, reference_vectors: Mapping[str, np.ndarray]) -> np.ndarray:
        """Returns, for each item, 1 / n if its sense is one of the n that are closest by cosine, and else 0.

        Args:
            predicted_vectors: [items, dimension], the sentence vectors of the generated glosses.
            reference_vectors: The sentence vector of each distinct gold gloss.
        """
        scores, unit_vectors = np.zeros(len(self.weights)), l2_normalize(predicted_vectors)
        for index in np.flatnonzero(self.weights):
            headword, words = self._item_senses[index]
            senses = self._senses[headword]
            sense_vectors = l2_normalize(np.stack([reference_vectors[gloss] for gloss in senses.values()]))
            cosines = np.nan_to_num(sense_vectors @ unit_vectors[index])
            closest_mask = cosines >= cosines.max() - _TIE_TOLERANCE
            scores[index] = closest_mask[list(senses).index(words)] / closest_mask.sum()
        return scores


class _EncodedText(NamedTuple):
    token_vectors: np.ndarray  # [tokens, dimension], of unit length
    text_indices: range  # the tokens that are not special
    sentence_vector: np.ndarray


def judge_glosses[Name](
    encoder: Encoder, systems: Mapping[Name, Sequence[str]], references: Sequence[str], senses: SenseInventory
) -> dict[Name, Judgment]:
    """Scores each system's glosses. All metrics use the last layer of one forward pass.

    Args:
        encoder: The sentence encoder.
        systems: By name, a gloss for each item.
        references: The gold gloss of each item.
        senses: The senses of the items.
    """
    bertscores = {name: np.empty(len(references)) for name in systems}
    vectors: dict[str, np.ndarray] = {}
    for indices in iterate_chunks(range(len(references)), _ITEM_CHUNK_SIZE):
        texts = {glosses[index] for glosses in (references, *systems.values()) for index in indices}
        encodings = _encode_texts(encoder, sorted(texts))
        # A text keeps one vector, since rounding depends on the batch and could change its closest sense.
        vectors |= {text: encoding.sentence_vector for text, encoding in encodings.items()}
        for index in indices:
            for name, glosses in systems.items():
                bertscores[name][index] = _compute_bertscore(encodings[glosses[index]], encodings[references[index]])
    reference_vectors, judgments = {gloss: vectors[gloss] for gloss in references}, {}
    for name, glosses in systems.items():
        predicted_vectors = np.array([vectors[gloss] for gloss in glosses], dtype=np.float32)
        judgments[name] = Judgment(
            bertscores[name],
            compute_round_trip(predicted_vectors, references, reference_vectors),
            senses.score_glosses(predicted_vectors, reference_vectors),
        )
    return judgments


def compute_round_trip(
    predicted_vectors: np.ndarray, references: Sequence[str], reference_vectors: Mapping[str, np.ndarray]
) -> np.ndarray:
    """Returns whether each vector is closer to its gold gloss than to 99 other random ones, or to all if fewer exist.

    Args:
        predicted_vectors: [items, dimension], the sentence vectors of the generated glosses.
        references: The gold gloss of each item.
        reference_vectors: The sentence vector of each distinct gold gloss.
    """
    # A gloss's distractors are its successors in one random cycle.
    cycle = random.Random(0).sample(sorted(reference_vectors), len(reference_vectors))
    index_by_gloss = {gloss: index for index, gloss in enumerate(cycle)}
    unit_vectors = l2_normalize(np.stack([reference_vectors[gloss] for gloss in cycle]))
    offsets = np.arange(min(ROUND_TRIP_CANDIDATES, len(cycle)))
    similarities = np.array(
        [
            unit_vectors[(index_by_gloss[reference] + offsets) % len(cycle)] @ vector
            for reference, vector in zip(references, predicted_vectors, strict=True)
        ]
    )
    return similarities[:, 0] > similarities[:, 1:].max(axis=1, initial=-np.inf)


def _encode_texts(encoder: Encoder, texts: list[str]) -> dict[str, _EncodedText]:
    embedder, encodings = encoder.sentence_embedder, {}
    inputs = embedder.inputs.build_from_texts(texts)
    for indices, states in encoder.runner.compute_batch_states([text.input for text in inputs], [encoder.depth]):
        for index, text_states, vector in zip(indices, states, embedder.pool_states(states)[:, 0], strict=True):
            token_vectors = normalize(text_states[:, 0], dim=1).cpu().numpy()
            encodings[texts[index]] = _EncodedText(token_vectors, inputs[index].spans[0], vector)
    return encodings


def _compute_bertscore(prediction: _EncodedText, reference: _EncodedText) -> float:
    """Returns the F1 of Zhang et al. (2020), without IDF weights or rescaling.

    Special tokens can be matched, but are left out of the means.
    """
    if not (prediction.text_indices and reference.text_indices):
        return 0.0
    cosines = prediction.token_vectors @ reference.token_vectors.T
    precision = cosines.max(axis=1)[prediction.text_indices].mean()
    recall = cosines.max(axis=0)[reference.text_indices].mean()
    return float(2 * precision * recall / (precision + recall))
