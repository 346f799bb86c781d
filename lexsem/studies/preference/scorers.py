"""Scorers, which map usages to log scores, and their margins for a target over a distractor (Mickus 2022, Eq. 5.6)."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

import numpy as np

from lexsem.encoders.base import BaseEncoder
from lexsem.encoders.opening import open_encoder
from lexsem.encoders.trained.word2vec import Word2Vec
from lexsem.encoders.transformer import judgments
from lexsem.encoders.transformer.cloze import can_fill_mask
from lexsem.encoders.transformer.encoder import Encoder
from lexsem.errors import InputError
from lexsem.records import BLANK, Choice, Usage
from lexsem.runtime.batching import split_by_group
from lexsem.splits.text import TextSplits
from lexsem.studies.preference.ngrams import NgramModel
from lexsem.studies.preference.word2vec import Word2VecScorer

type Scorer = Callable[[Sequence[Usage]], np.ndarray]
"""Returns a log score for each usage's target. Only differences between targets in one context are meaningful."""


def build_encoder_scorers(encoder: BaseEncoder, name: str | None = None) -> dict[str, Scorer]:
    """Returns the scorers of the encoder's training objective, by name: two for word2vec, and otherwise one.

    Raises:
        InputError: If the encoder has no output layer.
    """
    name = name or (encoder.name if encoder.name.endswith(".ckpt") else Path(encoder.name).name)
    if isinstance(encoder, Word2Vec):
        sigmoid_scorer = Word2VecScorer(encoder, negative_sampling=True)
        return {name: Word2VecScorer(encoder), f"{name}, negative sampling": sigmoid_scorer}
    if isinstance(encoder, Encoder):
        if can_fill_mask(encoder):
            return {name: encoder.log_probabilities}
        if judgments.is_discriminator(encoder):
            return {name: partial(judgments.score_original_tokens, encoder)}
        if judgments.is_causal(encoder):
            return {name: partial(judgments.score_sentences, encoder)}
    raise InputError(
        f"{encoder.name} has no output layer to score a word with. Use a masked or causal language model, "
        "ELECTRA's discriminator, or a checkpoint of vectors_word2vec."
    )


@dataclass(frozen=True)
class ScorerConfig:
    """The models that are scored in addition to the run's encoder and the n-gram baselines.

    Attributes:
        others: The names of further encoders.
        trained: By name, functions that train word2vec on the study's text. None disables an entry.
    """

    others: str | Sequence[str] = ()
    trained: Mapping[str, Callable[[TextSplits], Word2Vec] | None] | None = field(default_factory=dict)

    def build_scorers(self, encoder: BaseEncoder, splits: TextSplits) -> tuple[dict[str, Scorer], list[Word2Vec]]:
        """Loads the other encoders, and trains the baselines on the training sentences of `splits`.

        Returns:
            All scorers by name, starting with those of `encoder`, and the word2vec models that were trained.
        """
        scorers = build_encoder_scorers(encoder)
        for name in [self.others] if isinstance(self.others, str) else self.others:
            other_encoder = open_encoder(name)
            other_scorers = build_encoder_scorers(other_encoder)
            has_name_conflict = other_scorers.keys() & scorers.keys()
            scorers |= build_encoder_scorers(other_encoder, name) if has_name_conflict else other_scorers
        trained_models = {
            name: train_model(splits) for name, train_model in (self.trained or {}).items() if train_model
        }
        for name, model in trained_models.items():
            scorers |= build_encoder_scorers(model, name)
        ngram_model = NgramModel(splits.iterate_training_texts())
        scorers["bigram, both sides"] = partial(ngram_model.score_bigrams, both_sides=True)
        scorers |= {"bigram": ngram_model.score_bigrams, "unigram": ngram_model.score_unigrams}
        return scorers, list(trained_models.values())


def compute_margins(scorer: Scorer, choices: Sequence[Choice]) -> list[np.ndarray]:
    """Returns, for each choice, [contexts]: the target's log score minus the distractor's, or 0 if either is NaN.

    In a context with several blanks, all are filled with the word, and their scores are averaged.
    """
    choice_contexts = [(choice, context) for choice in choices for context in choice.contexts]
    usages = [
        usage
        for choice, context in choice_contexts
        for word in (choice.target, choice.distractor)
        for usage in _fill_blanks(context, word)
    ]
    boundaries = np.cumsum([2 * context.count(BLANK) for _, context in choice_contexts])[:-1]
    mean_scores = (scores.reshape(2, -1).mean(axis=1) for scores in np.split(scorer(usages), boundaries))
    margins = np.nan_to_num([-np.diff(score_pair).item() for score_pair in mean_scores])
    return split_by_group(margins, (choice.contexts for choice in choices))


def compute_success(margins: np.ndarray) -> np.ndarray:
    """Returns 1 for a positive margin, 0 for a negative one, and 0.5 for a tie."""
    return (np.sign(margins) + 1) / 2


def _fill_blanks(context: str, word: str) -> list[Usage]:
    """Replaces every blank by `word`, and returns one usage for each."""
    segments = context.split(BLANK)
    text, starts = word.join(segments), [len(word.join(segments[:count])) for count in range(1, len(segments))]
    return [Usage(text, start, start + len(word)) for start in starts]
