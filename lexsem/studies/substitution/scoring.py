"""Methods that score the candidate substitutes of usages (Garí Soler 2021, 3.4.2). A higher score is better."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property, partial
from typing import Literal

import numpy as np

from lexsem.corpora.wordforms import WORD, normalize_word
from lexsem.encoders.base import BaseEncoder
from lexsem.encoders.trained.context2vec import Context2Vec
from lexsem.encoders.trained.word2vec import Word2Vec
from lexsem.encoders.transformer.cloze import Cloze
from lexsem.errors import InputError, validate_choice
from lexsem.metrics.cosines import compute_cosine, l2_normalize
from lexsem.records import Usage
from lexsem.runtime.batching import split_by_group
from lexsem.studies.layers import select_averaged_layers

type ScoringMethod = Literal["tts", "tts_lemma", "addcos", "c2vf", "s2c", "no_context", "mlm", "mlm_unmasked"]

METHOD_LABELS: dict[ScoringMethod, str] = {
    "tts": "tTs",
    "tts_lemma": "tTs to the target's lemma",
    "addcos": "AddCos",
    "c2vf": "c2vf",
    "s2c": "s2C",
    "no_context": "the two words alone",
    "mlm": "masked-LM probability",
    "mlm_unmasked": "masked-LM probability with the target unmasked",
}
MASKED_LM_METHODS = ("mlm", "mlm_unmasked")

_WHOLE_TEXT_WINDOW = 1000  # in words


class CandidateScorer:
    """Scores candidate substitutes. Scores are flat arrays, [candidates], with each usage's candidates in order.

    A candidate without a vector scores NaN.

    Args:
        encoder: The source of vectors, which is fitted to `usages`.
        usages: The words to replace, in context.
        candidates: The candidates of each usage.
        last_layers: The number of layers whose vectors are averaged. None averages all layers.
        window: The number of context words on each side of the target, for AddCos.

    Attributes:
        words: All usages' candidates, concatenated.
        usage_indices: For each of `words`, the index of its usage.
    """

    def __init__(
        self,
        encoder: BaseEncoder,
        usages: Sequence[Usage],
        candidates: Sequence[Sequence[str]],
        last_layers: int | None = 4,
        window: int = 1,
    ) -> None:
        if window < 1:
            raise InputError(f"study.window is {window}: it must be at least 1.")
        self.encoder, self.usages, self.candidates, self.window = encoder, usages, candidates, window
        self.layers = [0] if isinstance(encoder, Context2Vec) else select_averaged_layers(encoder, last_layers)
        self.usage_indices = np.repeat(np.arange(len(usages)), [len(words) for words in candidates])
        self.words = [word for words in candidates for word in words]
        self._substitutions = [(usage, word) for usage, words in zip(usages, candidates, strict=True) for word in words]
        encoder.fit(usages)

    def compute_scores(self, method: ScoringMethod) -> np.ndarray:
        """Returns the score of each candidate by `method`."""
        functions: dict[ScoringMethod, Callable[[], np.ndarray]] = {
            "tts": self._score_tts,
            "tts_lemma": self._score_tts_lemma,
            "addcos": self._score_addcos,
            "c2vf": self._score_c2vf,
            "s2c": self._score_s2c,
            "no_context": self._score_without_context,
            "mlm": partial(self._score_log_probabilities, masked=True),
            "mlm_unmasked": partial(self._score_log_probabilities, masked=False),
        }
        return functions[validate_choice("study.annotator.method", method, ScoringMethod)]()

    def compute_example_scores(self, examples: Mapping[tuple[str, str], Sequence[Usage]]) -> np.ndarray:
        """Returns the cosine of each target with the mean vector of the candidate's examples, or NaN without any.

        Args:
            examples: For a normalized headword and substitute, usages of the headword in that substitute's sense.
        """
        keys = [(normalize_word(usage.headword), normalize_word(word)) for usage, word in self._substitutions]
        centroids = {key: self._embed_usages(examples[key]).mean(axis=0) for key in set(keys) & set(examples)}
        targets = self._target_vectors[:, self.layers].mean(axis=1)
        return np.array(
            [
                compute_cosine(targets[usage_index], centroids[key]) if key in centroids else np.nan
                for usage_index, key in zip(self.usage_indices, keys, strict=True)
            ]
        )

    def split_by_usage(self, scores: np.ndarray) -> list[np.ndarray]:
        """Returns flat `scores` as one array per usage."""
        return split_by_group(scores, self.candidates)

    @property
    def tts_by_layer(self) -> np.ndarray:
        """The cosine of each candidate with its target at each layer, [candidates, layers]."""
        return self._candidate_encodings[1]

    @property
    def _candidate_vectors(self) -> np.ndarray:
        """The vector of each candidate when it replaces its target, [candidates, dim]."""
        return self._candidate_encodings[0]

    @cached_property
    def _target_vectors(self) -> np.ndarray:
        """[usages, layers, dim]."""
        return self.encoder.embed(self.usages, "all")

    @cached_property
    def _candidate_encodings(self) -> tuple[np.ndarray, np.ndarray]:
        """`_candidate_vectors` and `tts_by_layer`, computed in one pass without storing every layer's vectors."""
        vectors = np.empty((len(self.words), self.encoder.dimension), np.float32)
        cosines = np.empty((len(self.words), self.encoder.depth + 1), np.float32)
        offset = 0
        for chunk in self.encoder.stream((usage.replaced(word) for usage, word in self._substitutions), "all"):
            rows = slice(offset, offset := offset + len(chunk))
            vectors[rows] = chunk[:, self.layers].mean(axis=1)
            cosines[rows] = compute_cosine(chunk, self._target_vectors[self.usage_indices[rows]])
        return vectors, cosines

    @cached_property
    def _context_vectors(self) -> np.ndarray:
        """The vector of each usage's text without its target, [usages, dim]."""
        if isinstance(self.encoder, Context2Vec):
            return self.encoder.embed(self.usages, 1)[:, 0]
        context_encoder = self.encoder.with_scope("window_without_target", _WHOLE_TEXT_WINDOW)
        return context_encoder.embed(self.usages, self.layers, average=True)

    def _embed_usages(self, usages: Sequence[Usage]) -> np.ndarray:
        return self.encoder.embed(usages, self.layers, average=True)

    def _score_tts(self) -> np.ndarray:
        """Target-to-substitute similarity: the cosine between the target and the candidate that replaces it."""
        targets = self._target_vectors[:, self.layers].mean(axis=1)
        return compute_cosine(self._candidate_vectors, targets[self.usage_indices])

    def _score_tts_lemma(self) -> np.ndarray:
        """tTs with the target lemmatized: candidates are lemmas, so an inflected target differs from all of them."""
        lemma_vectors = self._embed_usages([usage.replaced(usage.headword) for usage in self.usages])
        return compute_cosine(self._candidate_vectors, lemma_vectors[self.usage_indices])

    def _score_without_context(self) -> np.ndarray:
        """The cosine at layer 0 between the headword and the candidate, each encoded alone."""
        words = list(dict.fromkeys([*self.words, *(usage.headword for usage in self.usages)]))
        vectors = dict(zip(words, l2_normalize(self.encoder.embed(map(Usage.whole, words), 0)[:, 0]), strict=True))
        return np.array([vectors[word] @ vectors[usage.headword] for usage, word in self._substitutions])

    def _score_s2c(self) -> np.ndarray:
        """Substitute-to-context similarity: the cosine between the candidate and the context."""
        return compute_cosine(self._candidate_vectors, self._context_vectors[self.usage_indices])

    def _score_c2vf(self) -> np.ndarray:
        """The product of tTs and s2C, both rescaled to [0, 1]."""
        return (self._score_tts() + 1) / 2 * (np.nan_to_num(self._score_s2c()) + 1) / 2

    def _score_addcos(self) -> np.ndarray:
        """The mean of the candidate's cosines with the target and with each word in the window that has a vector."""
        indices, neighbours = [], []
        for index, usage in enumerate(self.usages):
            before, after = WORD.finditer(usage.text, 0, usage.start), WORD.finditer(usage.text, usage.end)
            for match in [*list(before)[-self.window :], *list(after)[: self.window]]:
                indices.append(index)
                neighbours.append(Usage(usage.text, *match.span()))
        if isinstance(self.encoder, Word2Vec):  # It has separate input and context vectors.
            vectors = l2_normalize(self.encoder.embed_as_context(neighbours))
        else:
            vectors = l2_normalize(self._embed_usages(neighbours))
        valid_mask = ~np.isnan(vectors[:, 0])
        valid_indices = np.array(indices, int)[valid_mask]
        sums = np.zeros((len(self.usages), self.encoder.dimension), np.float32)
        np.add.at(sums, valid_indices, vectors[valid_mask])
        counts = np.bincount(valid_indices, minlength=len(self.usages))[self.usage_indices]
        cosine_sums = np.vecdot(l2_normalize(self._candidate_vectors), sums[self.usage_indices])
        return (self._score_tts() + cosine_sums) / (counts + 1)

    def _score_log_probabilities(self, masked: bool) -> np.ndarray:
        """The mean log-probability of the candidate's tokens, all at the single position of the target."""
        cloze = Cloze(self.encoder)
        token_ids = {word: cloze.encoder.inputs.tokenize_word(word) for word in set(self.words)}
        rows = zip(cloze.iterate_log_probabilities(self.usages, masked), self.candidates, strict=True)
        return np.array(
            [row[token_ids[word]].mean() if token_ids[word] else np.nan for row, words in rows for word in words]
        )
