"""The evaluator of the character autoencoder."""

from collections.abc import Sequence
from dataclasses import dataclass

from lexsem.encoders.trained.characters import CharacterAutoencoder
from lexsem.evaluation.base import Evaluator
from lexsem.metrics.bootstrap import bootstrap_mean
from lexsem.results import Figure, Result, Table
from lexsem.splits.words import WordSplits


@dataclass(frozen=True, kw_only=True)
class CharacterEvaluator(Evaluator[CharacterAutoencoder, WordSplits, str]):
    """Reports accuracy: the fraction of words that are reconstructed exactly from their vectors."""

    model_type = CharacterAutoencoder
    splits_type = WordSplits

    def predict_items(self, model: CharacterAutoencoder, splits: WordSplits, indices: Sequence[int]) -> list[str]:
        return model.reconstruct_words([splits[self.split][index] for index in indices])

    def score_predictions(self, predictions: Sequence[str], splits: WordSplits) -> Result:
        words = splits[self.split]
        rows = [{"word": word, "prediction": prediction} for word, prediction in zip(words, predictions, strict=True)]
        accuracy = bootstrap_mean([row["word"] == row["prediction"] for row in rows], words)
        result = Result([Figure("accuracy", "Words reconstructed exactly", accuracy)], rows, splits.count_items())
        if error_rows := [row for row in rows if row["word"] != row["prediction"]]:
            result.tables.append(
                Table("Random sample of errors", Table.sample(error_rows, ("word", "prediction")).rows)
            )
        return result
