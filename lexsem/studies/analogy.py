"""Word analogies by vector offset, also called 3CosAdd (Mickus 2022, 3.4.1 and 4.3.2)."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import asdict
from itertools import compress

import numpy as np

from lexsem.bounds import NonNegativeInt
from lexsem.corpora.wordforms import normalize_word
from lexsem.encoders.base import BaseEncoder
from lexsem.errors import InputError
from lexsem.metrics.bootstrap import bootstrap_mean
from lexsem.records import Analogy, Usage, require_record_type
from lexsem.results import Figure, Result, Table
from lexsem.runtime.batching import iterate_chunks
from lexsem.studies.layers import add_layer_curves, find_best_layer, format_layers, select_averaged_layers

_QUESTION_CHUNK_SIZE = 1024


def evaluate_analogies(
    encoder: BaseEncoder,
    questions: Sequence[Analogy],
    last_layers: NonNegativeInt | None = None,
    vocabulary_size: NonNegativeInt = 100_000,
) -> Result:
    """Answers each question with the candidate nearest to b - a + c, excluding these three words. Case is ignored.

    Args:
        encoder: Embeds each word without context.
        questions: The analogies. All their words are candidates.
        last_layers: The number of final layers that are averaged for the primary metric. None averages all layers.
        vocabulary_size: The number of additional candidates from the encoder's vocabulary, if it has one.

    Returns:
        Accuracy over the covered questions: those with a vector for a, b, c and at least one answer.
    """
    require_record_type(questions, Analogy)
    candidates, vectors = _embed_candidates(encoder, questions, vocabulary_size)
    row_by_word = {normalize_word(word): row for row, word in enumerate(candidates)}

    def find_rows(words: Sequence[str]) -> list[int]:
        return [row_by_word.get(normalize_word(word), -1) for word in words]

    query_rows = np.array([find_rows((question.a, question.b, question.c)) for question in questions])
    answer_rows = [set(find_rows(question.answers)) - {-1} for question in questions]
    covered_indices = [index for index, rows in enumerate(answer_rows) if rows and query_rows[index].min() >= 0]
    if not covered_indices:
        raise InputError(f"No question has vectors for all its words in {encoder.name}. Check the encoder's language.")

    def answer_questions(candidate_vectors: np.ndarray) -> tuple[list[int], np.ndarray]:
        """Returns the predicted row of each covered question, and whether it is correct."""
        rows = solve_analogies(candidate_vectors, query_rows[covered_indices]).tolist()
        return rows, np.array([row in answer_rows[index] for index, row in zip(covered_indices, rows, strict=True)])

    layers = select_averaged_layers(encoder, last_layers)
    predicted_rows, is_correct = answer_questions(vectors[:, layers].mean(axis=1))
    is_correct_by_layer = [is_correct]
    if encoder.depth:
        is_correct_by_layer = [answer_questions(layer_vectors)[1] for layer_vectors in vectors.swapaxes(0, 1)]
    layer_accuracies = [values.mean() for values in is_correct_by_layer]
    # Questions with the same target pair are correlated, so the bootstrap resamples them as a group.
    groups = [f"{questions[index].relation} {questions[index].c}" for index in covered_indices]
    metrics = [Figure("accuracy", f"Accuracy, {format_layers(layers)}", bootstrap_mean(is_correct, groups))]
    if encoder.depth:
        best_layer = find_best_layer(layer_accuracies)
        label = f"Accuracy, layer {best_layer}, the best on the test data"
        metrics.append(Figure("accuracy_best", label, bootstrap_mean(is_correct_by_layer[best_layer], groups)))

    rows = [asdict(question) | {"prediction": None, "correct": None} for question in questions]
    for index, predicted_row, correct in zip(covered_indices, predicted_rows, is_correct.tolist(), strict=True):
        rows[index] |= {"prediction": candidates[predicted_row], "correct": correct}
    details = {
        "test_items": len(questions),
        "coverage": len(covered_indices) / len(questions),
        "candidates": len(candidates),
    }
    tables = [
        Table.sample(rows, ("a", "b", "c", "prediction", "correct")),
        _build_relation_table([questions[index].relation for index in covered_indices], is_correct),
    ]
    result = Result(metrics, rows, details, tables=tables)
    add_layer_curves(result, "Accuracy", {"accuracy": layer_accuracies})
    return result


def solve_analogies(vectors: np.ndarray, query_rows: np.ndarray) -> np.ndarray:
    """Returns, for each question, the row of `vectors` that maximizes cos(b) - cos(a) + cos(c), excluding a, b and c.

    Args:
        vectors: The candidates, [words, dimension].
        query_rows: The rows of a, b and c in `vectors`, [questions, 3].
    """
    unit_vectors = vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-12)
    predicted_rows = []
    # Consecutive questions have words in common, so cosines are computed once for each distinct word of a chunk.
    for chunk in iterate_chunks(query_rows, _QUESTION_CHUNK_SIZE):
        distinct_rows, inverse_indices = np.unique(chunk, return_inverse=True)
        cosines = unit_vectors[distinct_rows] @ unit_vectors.T
        for excluded_rows, (a, b, c) in zip(chunk, inverse_indices.reshape(-1, 3), strict=True):
            scores = cosines[b] - cosines[a]
            scores += cosines[c]
            scores[excluded_rows] = -np.inf
            predicted_rows.append(scores.argmax())
    return np.array(predicted_rows)


def _embed_candidates(
    encoder: BaseEncoder, questions: Sequence[Analogy], vocabulary_size: int
) -> tuple[list[str], np.ndarray]:
    """Returns the first spelling of each candidate that has a vector, and the vectors [words, layers, dimension]."""
    question_words = [
        word for question in questions for word in (question.a, question.b, question.c, *question.answers)
    ]
    spelling_by_word: dict[str, str] = {}
    for spelling in dict.fromkeys([*question_words, *encoder.get_vocabulary()[:vocabulary_size]]):
        if spelling.strip("_ "):
            spelling_by_word.setdefault(normalize_word(spelling), spelling)
    usages = [Usage.whole(spelling.replace("_", " ")) for spelling in spelling_by_word.values()]
    encoder.fit(usages)
    vectors = encoder.embed(usages, "all")
    valid_mask = ~np.isnan(vectors[:, 0, 0])
    return list(compress(spelling_by_word.values(), valid_mask)), vectors[valid_mask]


def _build_relation_table(relations: Sequence[str], is_correct: np.ndarray) -> Table:
    outcomes_by_relation = defaultdict(list)
    for relation, correct in zip(relations, is_correct, strict=True):
        outcomes_by_relation[relation].append(correct)
    rows = [
        {"relation": relation, "questions": len(outcomes), "accuracy": float(np.mean(outcomes))}
        for relation, outcomes in outcomes_by_relation.items()
    ]
    return Table("Accuracy by relation", rows)
