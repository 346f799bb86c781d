"""Substitutes from a masked language model's whole vocabulary, without a list of candidates."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from lexsem.corpora.wordforms import lemmatize_word, normalize_word
from lexsem.encoders.base import BaseEncoder
from lexsem.encoders.transformer.cloze import Cloze
from lexsem.languages import normalize_language
from lexsem.metrics.cosines import l2_normalize
from lexsem.records import Usage

type FeatureWeights = tuple[float, float, float]  # one for each column of `Shortlist.features`

DEFAULT_WEIGHTS: FeatureWeights = (1.0, 1.0, 20.0)

_SHORTLIST_SIZE = 300


class Shortlist(NamedTuple):
    """The vocabulary words that score highest for one usage under `DEFAULT_WEIGHTS`.

    Attributes:
        lemmas: The lemma of each word, so a lemma can occur more than once.
        features: [words, 3]: the log-probability with the target masked, the log-probability with the target
            unmasked, and the cosine between the word's and the target's input embeddings.
    """

    lemmas: list[str]
    features: np.ndarray

    def select_top_lemmas(self, weights: FeatureWeights, k: int) -> list[str]:
        """Returns the `k` distinct lemmas with the highest weighted sum of features, best first."""
        order = np.argsort(-self.features @ np.array(weights), kind="stable").tolist()
        return list(dict.fromkeys(self.lemmas[index] for index in order))[:k]


def propose(encoder: BaseEncoder, usages: Sequence[Usage], k: int = 10, language: str | None = "en") -> list[list[str]]:
    """Returns the `k` best substitutes for the target of each usage, best first.

    Args:
        encoder: A masked language model. Only words that are a single token of its vocabulary are proposed.
        usages: The words to replace, in context.
        k: The maximum number of substitutes per usage.
        language: The language in which substitutes are lemmatized. None disables lemmatization.

    Raises:
        InputError: If `encoder` is not a masked language model.
    """
    shortlists = iterate_shortlists(encoder, usages, normalize_language(language))
    return [shortlist.select_top_lemmas(DEFAULT_WEIGHTS, k) for shortlist in shortlists]


def iterate_shortlists(encoder: BaseEncoder, usages: Sequence[Usage], language: str | None) -> Iterator[Shortlist]:
    """Yields the shortlist of each usage, without the forms of its target. The arguments are those of `propose`."""
    cloze = Cloze(encoder)
    word_ids = cloze.whole_word_ids
    lemmas = np.array(
        [lemmatize_word(normalize_word(cloze.words[token_id]), language) for token_id in word_ids], dtype=object
    )
    embeddings = cloze.encoder.get_token_embeddings()
    embeddings = l2_normalize(embeddings - embeddings[word_ids].mean(axis=0))
    word_embeddings = embeddings[word_ids]
    similarity_cache: dict[str, np.ndarray] = {}  # Has only the previous usage's target.
    rows = zip(
        usages,
        cloze.iterate_log_probabilities(usages),
        cloze.iterate_log_probabilities(usages, masked=False),
        strict=True,
    )
    for usage, masked, unmasked in rows:
        if usage.word not in similarity_cache:
            token_ids = cloze.encoder.inputs.tokenize_word(usage.word)
            # An out-of-vocabulary target is equally similar to every word.
            if token_ids and not cloze.encoder.inputs.is_unknown(token_ids):
                target_vector = l2_normalize(embeddings[token_ids].mean(axis=0))
            else:
                target_vector = np.zeros_like(embeddings[0])
            similarity_cache = {usage.word: word_embeddings @ target_vector}
        features = np.column_stack([masked[word_ids], unmasked[word_ids], similarity_cache[usage.word]])
        negated_scores = -features @ np.array(DEFAULT_WEIGHTS, np.float32)
        indices = np.argpartition(negated_scores, min(_SHORTLIST_SIZE, len(word_ids) - 1))[:_SHORTLIST_SIZE]
        form = normalize_word(usage.word)
        target_forms = {form, normalize_word(usage.headword), lemmatize_word(form, language)}
        indices = indices[[lemma not in target_forms for lemma in lemmas[indices]]]
        yield Shortlist(lemmas[indices].tolist(), features[indices])
