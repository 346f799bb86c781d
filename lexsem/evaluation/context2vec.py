"""The evaluator of context2vec."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import torch

from lexsem.encoders.trained.context2vec import Context2Vec
from lexsem.evaluation.gaps import GapVectors, build_neighbour_table, score_gaps
from lexsem.evaluation.seeded_batches import SeededBatchEvaluator
from lexsem.metrics.bootstrap import bootstrap_sums
from lexsem.models.vectors.context2vec import compute_negative_sampling_losses
from lexsem.processors.text import Context2VecProcessor
from lexsem.processors.vocabularies import SPECIAL_TOKENS
from lexsem.results import Figure, Result
from lexsem.splits.text import TextSplits


class Context2VecPrediction(NamedTuple):
    """The summed `loss` of a sentence's words, and their vectors."""

    loss: float
    gaps: GapVectors


@dataclass(frozen=True, kw_only=True)
class Context2VecEvaluator(SeededBatchEvaluator[Context2Vec, Context2VecPrediction]):
    """Reports the negative-sampling loss for each word of held-out sentences, and gap accuracy."""

    model_type = Context2Vec

    def get_processor(self, model: Context2Vec) -> Context2VecProcessor:
        return Context2VecProcessor(model.tokenizer)

    def predict_batch(self, model: Context2Vec, token_ids: torch.Tensor) -> list[Context2VecPrediction]:
        word_mask, context_vectors = token_ids != model.pad_id, model.embed_all_gaps(token_ids)
        losses = compute_negative_sampling_losses(model, token_ids, context_vectors).tolist()
        lengths = word_mask.sum(dim=1).tolist()
        contexts = context_vectors.cpu().split(lengths)
        words = model.target_embedding(token_ids[word_mask]).cpu().split(lengths)
        return [
            Context2VecPrediction(loss, GapVectors(sentence_contexts.numpy(), sentence_words.numpy()))
            for loss, sentence_contexts, sentence_words in zip(losses, contexts, words, strict=True)
        ]

    def score_predictions(self, predictions: Sequence[Context2VecPrediction], splits: TextSplits) -> Result:
        sentences = splits[self.split]
        result = score_gaps([prediction.gaps for prediction in predictions], sentences)
        losses = [(loss, len(gaps.words)) for loss, gaps in predictions]
        mean_loss = bootstrap_sums(lambda sums: sums[0] / sums[1], losses, sentences)
        result.figures.insert(0, Figure("loss", "Negative-sampling loss", mean_loss))
        return result

    def add_model_outputs(self, result: Result, model: Context2Vec) -> None:
        vocabulary = model.get_vocabulary()
        result.details["words"] = len(vocabulary)
        result.tables.append(build_neighbour_table(vocabulary, model.target_embedding.weight[len(SPECIAL_TOKENS) :]))
