"""The words that a lookup ranks, with their glosses and vectors."""

import json
from collections.abc import Sequence
from functools import cached_property

import torch
from torch import nn
from torch.nn.functional import normalize

from lexsem.models.protocols import Match

_MAX_SCORES_PER_CHUNK = 1 << 24


class Lexicon(nn.Module):
    """The dictionary that a `ReverseDictionary` searches.

    Args:
        senses: The word and the gloss of each sense.
        embedded_words: The words that have a vector.
        word_vectors: [embedded_words, dim].
        gloss_vectors: [glosses, width], the gloss encoder's outputs. They are empty until a trained model sets them.

    Attributes:
        words: The distinct words, starting with `embedded_words`.
        glosses: The distinct glosses.
    """

    word_vectors: torch.Tensor
    gloss_vectors: torch.Tensor

    def __init__(
        self,
        senses: Sequence[Sequence[str]],
        embedded_words: Sequence[str],
        word_vectors: torch.Tensor,
        gloss_vectors: torch.Tensor | None = None,
    ) -> None:
        super().__init__()
        self.senses, self.embedded_words = senses, embedded_words
        self.words = list(dict.fromkeys([*embedded_words, *(word for word, _ in senses)]))
        self.glosses = list(dict.fromkeys(gloss for _, gloss in senses))
        self.register_buffer("word_vectors", word_vectors)
        self.register_buffer("gloss_vectors", torch.empty(0) if gloss_vectors is None else gloss_vectors)

    def get_config(self) -> str:
        """Returns `senses` and `embedded_words` as JSON, since one string loads far faster than many."""
        return json.dumps([self.senses, self.embedded_words], ensure_ascii=False)

    def reduce_to_words(self, gloss_scores: torch.Tensor) -> torch.Tensor:
        """Returns [queries, words], the maximum of `gloss_scores`, [queries, glosses], over each word's glosses."""
        word_indices, gloss_indices = self._sense_indices.to(gloss_scores.device)
        word_scores = gloss_scores.new_full((len(gloss_scores), len(self.words)), -torch.inf)
        sense_scores = gloss_scores.index_select(1, gloss_indices)
        return word_scores.scatter_reduce_(1, word_indices.expand(len(gloss_scores), -1), sense_scores, "amax")

    def get_top_matches(self, word_scores: torch.Tensor, k: int) -> list[list[Match]]:
        """Returns the `k` best words for each row of `word_scores`, [queries, words], best first."""
        top_scores, top_indices = word_scores.topk(min(k, word_scores.shape[1]))
        return [
            [Match(self.words[index], score) for index, score in zip(indices, scores, strict=True)]
            for indices, scores in zip(top_indices.tolist(), top_scores.tolist(), strict=True)
        ]

    @property
    def query_chunk_size(self) -> int:
        """The number of queries whose scores for all senses take about 64 MB."""
        return max(_MAX_SCORES_PER_CHUNK // max(len(self.senses), 1), 1)

    @cached_property
    def unit_word_vectors(self) -> torch.Tensor:
        """`word_vectors` in float32, with norm 1."""
        return normalize(self.word_vectors.float(), dim=1)

    @cached_property
    def unit_gloss_vectors(self) -> torch.Tensor:
        """`gloss_vectors` in float32, with norm 1."""
        return normalize(self.gloss_vectors.float(), dim=1)

    @cached_property
    def _sense_indices(self) -> torch.Tensor:
        """[2, senses]: the index of each sense in `words` and in `glosses`."""
        index_by_word = {word: index for index, word in enumerate(self.words)}
        index_by_gloss = {gloss: index for index, gloss in enumerate(self.glosses)}
        return torch.tensor(
            [[index_by_word[word] for word, _ in self.senses], [index_by_gloss[gloss] for _, gloss in self.senses]]
        )
