"""Tests a reverse dictionary on another dictionary's glosses, beside two searches of the glosses that it stores."""

import logging
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple, Protocol, runtime_checkable

import bm25s
import numpy as np
import torch
from torch.nn.functional import normalize

from lexsem.corpora.ledger import Ledger
from lexsem.corpora.wordforms import lemmatize_word, normalize_word, split_words
from lexsem.encoders.transformer.encoder import Encoder
from lexsem.errors import InputError
from lexsem.metrics.retrieval import build_rank_metrics
from lexsem.models.protocols import ReverseLookup
from lexsem.models.reverse.lexicon import Lexicon
from lexsem.records import Entry, Split, require_record_type
from lexsem.results import Result, Table
from lexsem.runtime.batching import iterate_chunks
from lexsem.splits.leaks import normalize_text

_SAMPLE_MATCH_COUNT = 5


@runtime_checkable
class LexiconLookup(ReverseLookup, Protocol):
    """A `ReverseLookup` that exposes its lexicon, and scores all of its words."""

    def get_lexicon(self) -> Lexicon:
        """Returns the words and glosses that `lookup` searches."""

    def score_words(self, descriptions: Sequence[str]) -> Iterator[torch.Tensor]:
        """Yields the scores [descriptions, words] of the lexicon's words, in consecutive chunks of descriptions."""


class _System(NamedTuple):
    key_suffix: str
    label_suffix: str
    score_chunks: Iterator[torch.Tensor]


class Descriptions:
    """The dictionary entries whose glosses are looked up: those of `split`, and those that declare no split."""

    def __init__(
        self, entries: Sequence[Entry], ledger: Ledger | None = None, language: str | None = None, split: Split = "test"
    ) -> None:
        require_record_type(entries, Entry)
        self.ledger, self.language = ledger or Ledger(), language
        self.entries = [entry for entry in entries if entry.split in (None, split)]
        self.ledger.drop("of other splits", len(entries) - len(self.entries))

    def select_queries(self, lexicon: Lexicon) -> list[Entry]:
        """Returns the entries whose word is in `lexicon` and whose gloss is not, and counts the others in `ledger`."""
        words, glosses = set(map(normalize_word, lexicon.words)), set(map(normalize_text, lexicon.glosses))
        covered_entries = [entry for entry in self.entries if normalize_word(entry.word) in words]
        queries = [entry for entry in covered_entries if normalize_text(entry.gloss) not in glosses]
        self.ledger.drop("whose word is not in the model's dictionary", len(self.entries) - len(covered_entries))
        self.ledger.drop("whose gloss is in the model's dictionary", len(covered_entries) - len(queries))
        if not queries:
            raise InputError(f"No description is left to look up. {self.ledger.format_summary()}")
        return queries


def evaluate_lookup(model: LexiconLookup, data: Descriptions, sentence_encoder: str | None = None) -> Result:
    """Ranks the words of the model's lexicon for each description, with the model, BM25 and a sentence encoder.

    Args:
        model: The reverse dictionary.
        data: The descriptions.
        sentence_encoder: The pretrained model of the second baseline. None skips that baseline.

    Returns:
        A result whose score is accuracy at 10 among all words, ignoring case. Words that have a vector tend to be
        common, which itself favours them, so accuracy at 10 is also reported among those words alone.
    """
    if not isinstance(model, LexiconLookup):
        raise InputError(f"A lookup needs a reverse dictionary, but the checkpoint has a {type(model).__name__}.")
    lexicon = model.get_lexicon()
    entries = data.select_queries(lexicon)
    descriptions, headwords = [entry.gloss for entry in entries], [normalize_word(entry.word) for entry in entries]
    systems = [
        _System("", "", model.score_words(descriptions)),
        _System("_bm25", ", BM25", _score_with_bm25(lexicon, descriptions, data.language)),
    ]
    if sentence_encoder:
        score_chunks = _score_with_encoder(lexicon, descriptions, Encoder(sentence_encoder, cache=False))
        systems.append(_System("_sentence_encoder", f", {sentence_encoder.rpartition('/')[2]}", score_chunks))

    embedded_words = set(map(normalize_word, lexicon.embedded_words))
    embedded_indices = [index for index, headword in enumerate(headwords) if headword in embedded_words]
    rows = [{"id": entry.id, "word": entry.word, "gloss": entry.gloss} for entry in entries]
    metrics_by_system = []
    for key_suffix, label_suffix, score_chunks in systems:
        positions, embedded_positions = _compute_positions(score_chunks, headwords, lexicon).T
        metrics = build_rank_metrics(positions, headwords, key_suffix, label_suffix)
        if embedded_indices and len(lexicon.embedded_words) < len(lexicon.words):
            metrics += build_rank_metrics(
                embedded_positions[embedded_indices],
                [headwords[index] for index in embedded_indices],
                f"{key_suffix}_with_vector",
                f"{label_suffix}, among words with a vector",
            )[:1]
        metrics_by_system.append(metrics)
        for row, position in zip(rows, positions.tolist(), strict=True):
            row[f"position{key_suffix}"] = position
    return Result(
        list(chain.from_iterable(zip(*metrics_by_system, strict=True))),
        rows,
        {"test_items": len(rows), "vocabulary": len(lexicon.words)},
        tables=[_add_top_words(Table.sample(rows, list(rows[0])[1:]), model)],
    )


def _add_top_words(table: Table, model: ReverseLookup) -> Table:
    match_lists = model.lookup([row["gloss"] for row in table.rows], _SAMPLE_MATCH_COUNT)
    rows = [
        {**row, "top words": [match.word for match in matches]}
        for row, matches in zip(table.rows, match_lists, strict=True)
    ]
    return Table(table.title, rows)


def _compute_positions(score_chunks: Iterable[torch.Tensor], headwords: Sequence[str], lexicon: Lexicon) -> np.ndarray:
    """Returns [descriptions, 2]: the position of the headword among all words, and among those with a vector.

    Positions count from 1, and tied words get their mean position. A headword's best-scoring spelling counts.
    """
    indices_by_word = defaultdict(list)
    for index, word in enumerate(lexicon.words):
        indices_by_word[normalize_word(word)].append(index)
    score_rows = chain.from_iterable(chunk.cpu().numpy() for chunk in score_chunks)
    positions = []
    for word_scores, headword in zip(score_rows, headwords, strict=True):
        for scores in (word_scores, word_scores[: len(lexicon.embedded_words)]):
            gold_scores = (scores[index] for index in indices_by_word[headword] if index < len(scores))
            gold_score = max(gold_scores, default=-np.inf)
            positions.append(np.count_nonzero(scores > gold_score) + (np.count_nonzero(scores == gold_score) + 1) / 2)
    return np.reshape(positions, (-1, 2))


def _score_with_bm25(lexicon: Lexicon, descriptions: Sequence[str], language: str | None) -> Iterator[torch.Tensor]:
    def lemmatize_text(text: str) -> list[str]:
        return [lemmatize_word(word, language) for word in split_words(text)]

    logging.getLogger("bm25s").setLevel(logging.WARNING)
    retriever = bm25s.BM25()
    retriever.index(list(map(lemmatize_text, lexicon.glosses)), show_progress=False)
    for chunk in iterate_chunks(descriptions, lexicon.query_chunk_size):
        gloss_scores = [retriever.get_scores_from_ids(retriever.get_tokens_ids(lemmatize_text(text))) for text in chunk]
        yield lexicon.reduce_to_words(torch.from_numpy(np.stack(gloss_scores)))


def _score_with_encoder(lexicon: Lexicon, descriptions: Sequence[str], encoder: Encoder) -> Iterator[torch.Tensor]:
    def embed_texts(texts: Sequence[str]) -> torch.Tensor:
        return normalize(torch.from_numpy(encoder.embed_sentences(texts)), dim=1)

    gloss_vectors = embed_texts(lexicon.glosses)
    for queries in embed_texts(descriptions).split(lexicon.query_chunk_size):
        yield lexicon.reduce_to_words(queries @ gloss_vectors.T)
