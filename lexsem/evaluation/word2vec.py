"""The evaluator of word2vec and fastText."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import torch

from lexsem.encoders.trained.word2vec import Word2Vec
from lexsem.evaluation.base import Evaluator
from lexsem.evaluation.gaps import GapVectors, build_neighbour_table, score_gaps
from lexsem.evaluation.overlap import score_with_leak_rule
from lexsem.records import Analogy
from lexsem.results import Estimate, Figure, Result
from lexsem.runtime.distributed import get_rank
from lexsem.splits.analogies import AnalogySplits
from lexsem.splits.text import split_sentence
from lexsem.studies.analogy import evaluate_analogies


@dataclass(frozen=True, kw_only=True)
class Word2VecEvaluator(Evaluator[Word2Vec, AnalogySplits, GapVectors]):
    """Reports analogy accuracy and gap accuracy. The latter is the primary metric if the data has no analogies.

    The items of a split are sentences, so `score_predictions` gives only gap accuracy. `evaluate` adds the analogy
    study and `validation_accuracy`. That metric counts a question without vectors as incorrect, since a sweep would
    otherwise favour a small vocabulary.
    """

    model_type = Word2Vec
    splits_type = AnalogySplits

    def predict_items(self, model: Word2Vec, splits: AnalogySplits, indices: Sequence[int]) -> list[GapVectors]:
        return [_embed_gaps(model, splits[self.split][index]) for index in indices]

    def score_predictions(self, predictions: Sequence[GapVectors], splits: AnalogySplits) -> Result:
        return score_gaps(predictions, splits[self.split])

    def add_model_outputs(self, result: Result, model: Word2Vec) -> None:
        result.details["words"] = len(model.inputs)
        result.tables.insert(0, build_neighbour_table(model.get_vocabulary(), model.inputs))
        result.files["vectors.bin"] = model.export

    def evaluate(self, model: Word2Vec, splits: AnalogySplits, scores_overlap: bool = False) -> Result | None:
        is_validation, validation_evaluator = self.split == "validation", replace(self, split="validation")
        predictions = self.predict(model, splits)
        validation_predictions = predictions if is_validation else validation_evaluator.predict(model, splits)
        if get_rank():
            return None
        score = self._build_score_function(model, splits)
        result = validation_result = score_with_leak_rule(score, predictions, splits, self.split, scores_overlap)
        if not is_validation:
            validation_result = validation_evaluator._build_score_function(model, splits)(
                validation_predictions, splits
            )
        metrics = validation_result.get_metrics()
        result.details["validation_accuracy"] = metrics["score"] * metrics.get("coverage", 1)
        self.add_model_outputs(result, model)
        return result

    def _build_score_function(
        self, model: Word2Vec, splits: AnalogySplits
    ) -> Callable[[Sequence[GapVectors], AnalogySplits], Result]:
        """Answers the split's questions, and returns `score_predictions` extended with their metrics."""
        if not any(splits.questions.values()):
            return self.score_predictions
        analogy_result = _evaluate_questions(model, splits.questions[self.split])
        return lambda predictions, subset: _merge_results(analogy_result, self.score_predictions(predictions, subset))


def _embed_gaps(model: Word2Vec, sentence: str) -> GapVectors:
    """Omits the words that are outside the vocabulary."""
    id_by_word, words = model.vectors.rows, split_sentence(sentence, model.config["lowercase"])
    word_ids = model.inputs.new_tensor([id_by_word[word] for word in words if word in id_by_word], dtype=torch.long)
    return GapVectors(model.compute_contexts(word_ids).cpu().numpy(), model.outputs[word_ids].cpu().numpy())


def _evaluate_questions(model: Word2Vec, questions: Sequence[Analogy]) -> Result:
    """Returns `analogy_accuracy`. If no question has vectors for all its words, that is 0 and there are no rows."""
    question_words = ((question.a, question.b, question.c, question.answers[0]) for question in questions)
    if not any(all(model.vectors.get(word) is not None for word in words) for words in question_words):
        return Result([Figure("analogy_accuracy", "Analogy accuracy: no question has vectors", Estimate(0, 0, 0))], [])
    result = evaluate_analogies(model, questions)
    del result.details["accuracy_layer_0"]
    metric = Figure("analogy_accuracy", "Analogy accuracy", result.figures[0].estimate)
    return replace(result, figures=[metric], plots=[])


def _merge_results(analogy_result: Result, gap_result: Result) -> Result:
    """Returns a new result with the metrics of both, and the rows of the questions if there are any."""
    return Result(
        [*analogy_result.figures, *gap_result.figures],
        analogy_result.predictions or gap_result.predictions,
        dict(analogy_result.details),
        tables=list(analogy_result.tables),
    )
