"""Selects pairs of words that may be hard to distinguish (Mickus 2022, 5.2.2 and 5.3.1)."""

import random
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import combinations, islice
from typing import Literal

import numpy as np

from lexsem.bounds import NonNegativeInt
from lexsem.corpora.blanks import read_word_pairs
from lexsem.corpora.corpus import Corpus
from lexsem.corpora.dictionaries.wordnet_graph import WordNetGraph
from lexsem.corpora.resources import StudyData
from lexsem.encoders.base import BaseEncoder
from lexsem.encoders.opening import open_encoder
from lexsem.errors import InputError, validate_choice
from lexsem.metrics.cosines import l2_normalize
from lexsem.metrics.distances import compute_form_distances
from lexsem.records import Choice, Usage
from lexsem.studies.preference.contexts import ContextIndex

type PairKind = Literal["vectors", "wordnet", "lists"]

_MAX_CANDIDATE_WORDS = 5000


@dataclass(frozen=True)
class PairSelector:
    """The settings that select pairs of a target and a distractor.

    Attributes:
        kinds: The methods that find pairs. Each pair is used in both directions. `file` and `words` disable them.
        count: The maximum number of pairs of each kind.
        vectors: The name of the encoder whose nearest neighbours are the pairs of kind `vectors`.
        lists: Lists of related words, by language code. Any two words of a list are a pair of kind `lists`.
        file: A table of pairs, with the columns `target` and `distractor`.
        words: Words of which every ordered pair is used.
    """

    kinds: PairKind | Sequence[PairKind] = ("vectors", "wordnet", "lists")
    count: NonNegativeInt = 50
    vectors: str | None = None
    lists: Mapping[str, Sequence[Sequence[str]]] = field(default_factory=dict)
    file: str | None = None
    words: Sequence[str] | None = None

    def build_choices(
        self,
        data: StudyData,
        context_index: ContextIndex,
        min_contexts: int,
        max_contexts: int,
        default_encoder: BaseEncoder,
    ) -> list[Choice]:
        """Returns the pairs that have at least `min_contexts` contexts, each with at most `max_contexts`.

        `default_encoder` is used if `vectors` is None.
        """
        if self.file or self.words:
            choices = self._build_listed_choices(data, context_index, min_contexts, max_contexts)
        else:
            choices = []
            for kind in [self.kinds] if isinstance(self.kinds, str) else self.kinds:
                validate_choice("study.pairs.kinds", kind, PairKind)
                pairs = self._find_candidate_pairs(kind, data, context_index, min_contexts, default_encoder)
                groups = (
                    [context_index.sample_contexts(Choice(*words, kind), max_contexts) for words in (pair, pair[::-1])]
                    for pair in pairs
                    if not context_index.have_same_stems(*pair)
                )
                valid_groups = (
                    group for group in groups if all(len(choice.contexts) >= min_contexts for choice in group)
                )
                kind_choices = [choice for group in islice(valid_groups, self.count) for choice in group]
                data.ledger.note(f"kind of pair without any in this text and language: {kind}", not kind_choices)
                choices += kind_choices
        if not choices:
            raise InputError(f"No pair has {min_contexts} valid contexts. Use more text, or more frequent words.")
        return choices

    def _build_listed_choices(
        self, data: StudyData, context_index: ContextIndex, min_contexts: int, max_contexts: int
    ) -> list[Choice]:
        requested_choices = data.read(Corpus(read_word_pairs, path=self.file)) if self.file else []
        if isinstance(self.words, str):
            raise InputError(
                f"study.pairs.words={self.words} must be a list, as in 'study.pairs.words=[tea,coffee]'. "
                "For a table of pairs, set study.pairs.file."
            )
        words = list(map(str, self.words or ()))
        requested_choices += [Choice(first, second, "yours") for first in words for second in words if first != second]
        choices = [context_index.sample_contexts(choice, max_contexts) for choice in dict.fromkeys(requested_choices)]
        for choice in choices:
            if len(choice.contexts) < min_contexts:
                data.ledger.note(f"pair omitted for too few contexts: {choice.target} against {choice.distractor}")
        return [choice for choice in choices if len(choice.contexts) >= min_contexts]

    def _find_candidate_pairs(
        self,
        kind: PairKind,
        data: StudyData,
        context_index: ContextIndex,
        min_contexts: int,
        default_encoder: BaseEncoder,
    ) -> Iterable[tuple[str, str]]:
        rng = random.Random(context_index.seed)
        if kind == "lists":
            word_lists = self.lists.get(data.language or "", ())
            pairs = [pair for word_list in word_lists for pair in combinations(map(str, word_list), 2)]
            return rng.sample(pairs, len(pairs))
        stop_words = data.get_stop_words()
        words = [word for word in context_index.list_words(min_contexts) if word.isalpha() and word == word.lower()]
        words = [word for word in words if word not in stop_words and not (word.isascii() and len(word) < 3)]
        words = rng.sample(words, min(len(words), _MAX_CANDIDATE_WORDS))
        if kind == "wordnet":
            wordnet = data.get_wordnet()
            return _pair_nearest_words(words, _compute_hypernym_overlap(words, wordnet)) if wordnet and words else ()
        encoder = open_encoder(self.vectors) if self.vectors else default_encoder
        unit_vectors = np.nan_to_num(l2_normalize(encoder.embed(map(Usage.whole, words), 0)[:, 0]))
        return _pair_nearest_words(words, unit_vectors @ unit_vectors.T)


def _compute_hypernym_overlap(words: Sequence[str], wordnet: WordNetGraph) -> np.ndarray:
    """Returns [words, words]: the Jaccard index of the words' hypernym sets, or 0 for exact synonyms."""
    hypernym_lists = [list(wordnet.get_ancestors(word)) for word in words]
    overlap = 1 - compute_form_distances(hypernym_lists, ["jaccard"])["jaccard"]
    return np.where(overlap < 1, overlap, 0)


def _pair_nearest_words(words: Sequence[str], similarities: np.ndarray) -> Iterator[tuple[str, str]]:
    """Yields each word with its nearest neighbour, in descending order of similarity. No word is yielded twice."""
    np.fill_diagonal(similarities, 0)
    paired_indices: set[int] = set()
    for index in np.argsort(-similarities.max(axis=1, initial=0), kind="stable").tolist():
        nearest_index = int(similarities[index].argmax())
        if similarities[index, nearest_index] > 0 and paired_indices.isdisjoint((index, nearest_index)):
            paired_indices |= {index, nearest_index}
            yield words[index], words[nearest_index]
