"""Automatic substitutes: candidates are ranked, then truncated where the sense changes (Garí Soler 2021, 4.3.2)."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise, takewhile
from typing import Literal

import numpy as np

from lexsem.bounds import PositiveInt
from lexsem.corpora.corpus import Corpus
from lexsem.corpora.resources import StudyData
from lexsem.corpora.substitutes.lexsub import read_lexsub
from lexsem.corpora.wordforms import lemmatize_word, normalize_word
from lexsem.encoders.base import BaseEncoder
from lexsem.encoders.opening import open_encoder
from lexsem.errors import validate_choice
from lexsem.metrics.cosines import l2_normalize
from lexsem.metrics.substitutes import rank_words
from lexsem.records import Usage
from lexsem.studies.substitution.candidates import build_candidate_pools
from lexsem.studies.substitution.scoring import MASKED_LM_METHODS, CandidateScorer, ScoringMethod

type SubstituteFilter = Literal["similarity", "paraphrases", "top"]
type Substitutes = dict[str, float]  # best first, with weights above 0


def truncate_by_synonymy(ranking: Sequence[str], synonyms: Mapping[str, Sequence[str]]) -> Sequence[str]:
    """Returns the longest prefix of `ranking` in which adjacent words are synonyms, in either direction."""
    return _truncate_ranking(
        ranking, lambda first, second: second in synonyms.get(first, ()) or first in synonyms.get(second, ())
    )


def truncate_by_similarity(
    ranking: Sequence[str], vectors: Mapping[str, np.ndarray], threshold: float
) -> Sequence[str]:
    """Returns the longest prefix of `ranking` in which adjacent words are similar.

    Args:
        ranking: Words, best first.
        vectors: A unit vector for each word.
        threshold: The minimum cosine. If the first two words' cosine is higher, the mean of the two is the minimum.
    """
    if len(ranking) < 2:
        return ranking
    min_cosine = max(threshold, (threshold + vectors[ranking[0]] @ vectors[ranking[1]]) / 2)
    return _truncate_ranking(ranking, lambda first, second: vectors[first] @ vectors[second] >= min_cosine)


def _truncate_ranking(ranking: Sequence[str], are_related: Callable[[str, str], bool]) -> Sequence[str]:
    return ranking[: 1 + len(list(takewhile(lambda pair: are_related(*pair), pairwise(ranking))))]


@dataclass(frozen=True)
class Annotator:
    """Assigns weighted substitutes to usages.

    Attributes:
        candidates: `lexsub` for that task's gold substitutes of each lemma, `ppdb`, or the path of a synonym file.
        method: How candidates are scored.
        filter: How the ranking is truncated: by `similarity`, by `paraphrases`, or to the `top` substitutes.
        threshold: The minimum cosine of the `similarity` filter.
        top: The number of substitutes of the `top` filter.
        synonyms: The source of the `paraphrases` filter: `ppdb` or the path of a synonym file.
        words: The name of the encoder that gives the similarity of two substitutes, at layer 0. Defaults to the
            study's encoder.
    """

    candidates: str = "lexsub"
    method: ScoringMethod = "tts"
    filter: SubstituteFilter = "similarity"
    threshold: float = 0.2
    top: PositiveInt = 5
    synonyms: str = "ppdb"
    words: str | None = None

    def annotate_usages(self, encoder: BaseEncoder, data: StudyData, usages: Sequence[Usage]) -> list[Substitutes]:
        """Returns the substitutes of each usage. `data` supplies the language, the synonyms and the ledger."""
        validate_choice("study.annotator.filter", self.filter, SubstituteFilter)
        pools = self._load_candidates(data, {normalize_word(usage.headword) for usage in usages})
        candidates = [pools[normalize_word(usage.headword)] for usage in usages]
        data.ledger.note("usages without a candidate substitute", sum(not words for words in candidates))
        scorer = CandidateScorer(encoder, usages, candidates)
        scores = scorer.compute_scores(self.method)
        scores = np.exp(scores) if self.method in MASKED_LM_METHODS else (scores + 1) / 2
        vectors = self.compute_word_vectors(encoder, scorer.words) if self.filter == "similarity" else {}
        synonyms = data.get_synonyms(self.synonyms) if self.filter == "paraphrases" else {}
        annotations = []
        for words, word_scores in zip(candidates, scorer.split_by_usage(scores), strict=True):
            weights = {word: weight for word, weight in zip(words, word_scores.tolist(), strict=True) if weight > 0}
            ranking: Sequence[str] = [word for word in rank_words(words, word_scores) if word in weights]
            match self.filter:
                case "similarity":
                    ranking = truncate_by_similarity(ranking, vectors, self.threshold)
                case "paraphrases":
                    ranking = truncate_by_synonymy(ranking, synonyms)
                case "top":
                    ranking = ranking[: self.top]
            annotations.append({word: weights[word] for word in ranking})
        return annotations

    def compute_word_vectors(self, encoder: BaseEncoder, words: Iterable[str]) -> dict[str, np.ndarray]:
        """Returns each word's vector, centered on the mean of `words` and L2-normalized, or NaN if it has none."""
        distinct_words = sorted(set(words))
        word_encoder = open_encoder(self.words) if self.words else encoder
        vectors = word_encoder.embed(map(Usage.whole, distinct_words), 0)[:, 0]
        mean = np.nan_to_num(vectors).sum(axis=0) / max(len(distinct_words), 1)
        return dict(zip(distinct_words, l2_normalize(vectors - mean), strict=True))

    def _load_candidates(self, data: StudyData, lemmas: set[str]) -> dict[str, list[str]]:
        """Returns the sorted candidates of each of `lemmas`, for all parts of speech."""
        if self.candidates == "lexsub":
            pools: dict[str, set[str]] = {lemma: set() for lemma in lemmas}
            for (lemma, _), words in build_candidate_pools(data.read(Corpus(read_lexsub, "lexsub"))).items():
                pools.get(lemma, set()).update(words)
        else:
            synonyms = data.get_synonyms(self.candidates)
            pools = {
                lemma: {lemmatize_word(word, data.language) for word in synonyms.get(lemma, ())} - {lemma}
                for lemma in lemmas
            }
        return {lemma: sorted(words) for lemma, words in pools.items()}
