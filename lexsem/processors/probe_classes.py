"""The classes that probes predict, and the baselines and the control task that their counts define."""

import random
from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from itertools import accumulate
from typing import Any, Literal, Self

import numpy as np
import torch

from lexsem.errors import validate_choice
from lexsem.splits.assignment import hash_to_unit_interval
from lexsem.splits.labelled_tokens import LabelledToken

type ControlTask = Literal["auto", "word", "shuffled"]

UNKNOWN_CLASS = -1

_MIN_CONTROL_WORD_COUNT = 20  # With fewer distinct words, one label for each word is too easy a task.


class ClassVocabulary:
    """Numbers the labels of the training split. Either each lemma has its own classes, or all tokens share them.

    The control task's labels are random, and as frequent as the real ones.

    Args:
        counts: The lemma, label and number of training tokens of each class, sorted. Shared classes have the lemma "".
        control: Whether a control label is fixed for each `word` (Hewitt and Liang 2019), or `shuffled` over tokens.
        seed: Selects the control labels.

    Attributes:
        by_lemma: Whether each lemma has its own classes.
        labels: The label of each class index. That of `UNKNOWN_CLASS` is "".
    """

    def __init__(self, counts: Sequence[tuple[str, str, int]], control: ControlTask, seed: int) -> None:
        self.counts, self.control, self.seed = counts, control, seed
        self.by_lemma = bool(counts[0][0])
        self.labels = np.array([*(label for _, label, _ in counts), ""], dtype=object)
        self._index_by_class = {(lemma, label): index for index, (lemma, label, _) in enumerate(counts)}
        self._indices_by_lemma: dict[str, list[int]] = {}
        for index, (lemma, _, _) in enumerate(counts):
            self._indices_by_lemma.setdefault(lemma, []).append(index)

    @classmethod
    def from_tokens(
        cls, tokens: Sequence[LabelledToken], by_lemma: bool, control: ControlTask = "auto", seed: int = 0
    ) -> Self:
        """Counts the classes of the training `tokens`.

        The control task `auto` is `word`, unless that would be trivial: with `by_lemma`, or with few distinct words.
        """
        if validate_choice("model.control", control, ControlTask) == "auto":
            is_trivial = by_lemma or len({token.word for token in tokens}) < _MIN_CONTROL_WORD_COUNT
            control = "shuffled" if is_trivial else "word"
        counts = Counter((token.lemma if by_lemma else "", token.label) for token in tokens)
        return cls([(lemma, label, count) for (lemma, label), count in sorted(counts.items())], control, seed)

    def get_config(self) -> dict[str, Any]:
        """Returns the arguments of the constructor."""
        return {"counts": self.counts, "control": self.control, "seed": self.seed}

    def __len__(self) -> int:
        return len(self.counts)

    def get_ranges(self, lemmas: Sequence[str]) -> torch.Tensor:
        """Returns [lemmas, 2], the start and stop index of each lemma's classes. A lemma without any gets (0, 0)."""
        ranges = [(indices[0], indices[-1] + 1) if indices else (0, 0) for indices in map(self._get_indices, lemmas)]
        return torch.tensor(ranges).view(-1, 2)

    def encode_targets(self, tokens: Sequence[LabelledToken]) -> torch.Tensor:
        """Returns [tokens, 2], each token's class in the real and in the control task, or `UNKNOWN_CLASS`.

        A `shuffled` control label depends on the token's index in `tokens`.
        """
        cumulative_counts = {
            lemma: list(accumulate(map(self._get_count, indices))) for lemma, indices in self._indices_by_lemma.items()
        }
        rng, targets = random.Random(self.seed), []
        for token in tokens:
            lemma, control_index = self._get_key(token.lemma), UNKNOWN_CLASS
            quantile = hash_to_unit_interval(token.word, self.seed + 2) if self.control == "word" else rng.random()
            if bounds := cumulative_counts.get(lemma):
                control_index = self._indices_by_lemma[lemma][bisect_right(bounds, quantile * bounds[-1])]
            targets.append((self._index_by_class.get((lemma, token.label), UNKNOWN_CLASS), control_index))
        return torch.tensor(targets)

    def predict_baselines(self, tokens: Sequence[LabelledToken]) -> tuple[np.ndarray, np.ndarray]:
        """Returns two [tokens] arrays of labels: the most frequent one in training, and a uniformly random one."""
        majority_by_lemma = {
            lemma: max(indices, key=self._get_count) for lemma, indices in self._indices_by_lemma.items()
        }
        majority_indices = [majority_by_lemma.get(self._get_key(token.lemma), UNKNOWN_CLASS) for token in tokens]
        rng = random.Random(0)
        random_indices = [rng.choice(self._get_indices(token.lemma) or [UNKNOWN_CLASS]) for token in tokens]
        return self.labels[majority_indices], self.labels[random_indices]

    def _get_key(self, lemma: str) -> str:
        return lemma if self.by_lemma else ""

    def _get_indices(self, lemma: str) -> list[int]:
        return self._indices_by_lemma.get(self._get_key(lemma), [])

    def _get_count(self, class_index: int) -> int:
        return self.counts[class_index][2]
