"""For each capability of a model: the columns that `lexsem predict` reads and adds, and the function that predicts."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from lexsem.checkpoints.files import Checkpoint
from lexsem.checkpoints.loading import restore_model
from lexsem.corpora import queries
from lexsem.corpora.vector_queries import build_vector_schema
from lexsem.encoders.base import BaseEncoder
from lexsem.encoders.opening import open_encoder
from lexsem.errors import InputError
from lexsem.languages import normalize_language
from lexsem.models.definitions.drafts import validate_candidate_count
from lexsem.models.protocols import (
    CandidateGenerator,
    DefinitionGenerator,
    PairScorer,
    ReverseLookup,
    UsageClassifier,
    VectorDefinitionGenerator,
)
from lexsem.runner.instantiation import instantiate_node

type Prediction = tuple[Any, ...] | str  # the values of the added columns, or a status

_DEFAULT_WORD_COUNT = 10


@dataclass(frozen=True)
class PredictOptions:
    """The arguments of `lexsem predict` that concern the model. None selects the default."""

    ckpt: str
    beams: int | None = None
    k: int | None = None
    device: str | None = None
    pool: bool = True


@dataclass(frozen=True)
class Predictor:
    """A loaded model as a function of table rows.

    Attributes:
        schema: Converts a row to the model's input.
        logical_columns: The input columns that every output row has.
        added_columns: The columns of a prediction.
        predict: Yields the values of `added_columns` for each input, or a status if it has no prediction.
        vector_dimensions: The size of each kind of input vector, if the model reads vectors and not text.
        predict_groups: Like `predict`, for groups of inputs. It is required if `schema` parses group keys.
    """

    schema: queries.QuerySchema[Any]
    logical_columns: Sequence[str]
    added_columns: Sequence[str]
    predict: Callable[[list[Any]], Iterable[Prediction]]
    vector_dimensions: dict[str, int] | None = None
    predict_groups: Callable[[list[list[Any]]], Iterable[Prediction]] | None = None


def load_predictor(options: PredictOptions) -> Predictor:
    """Returns the predictor for the first protocol that the model satisfies, or else one that gives vectors.

    Raises:
        InputError: For an option that does not apply to the model.
    """
    checkpoint = Checkpoint.read(options.ckpt)
    if options.beams is not None and "generation" not in checkpoint.model_config:
        raise InputError("beams is for a model that writes definitions.")
    settings = {"generation": {"beams": options.beams}} if options.beams else {}
    model: object = restore_model(checkpoint, options.device, **settings)
    if options.k is not None and not isinstance(model, ReverseLookup | CandidateGenerator):
        raise InputError(
            "k is for a reverse dictionary or a model that defines words. This model gives one prediction for each row."
        )
    if not options.pool and not (options.k and isinstance(model, CandidateGenerator)):
        raise InputError("pool is for a model that defines words, with k=. Otherwise the column group is not read.")
    language = _get_language(checkpoint)
    match model:
        case DefinitionGenerator():
            return _build_definition_predictor(model, options, language)
        case VectorDefinitionGenerator():
            dimensions = model.dimensions
            vector_schema = build_vector_schema(dimensions)
            return Predictor(
                vector_schema, ("id",), ("definition",), lambda items: zip(model.define(np.asarray(items))), dimensions
            )
        case ReverseLookup():
            return _build_lookup_predictor(model, options.k or _DEFAULT_WORD_COUNT)
        case PairScorer():
            pair_schema = queries.build_pair_schema(language)
            return Predictor(pair_schema, ("id", "text1", "text2"), ("label", "score"), model.compare)
        case UsageClassifier():
            return _build_label_predictor(model, checkpoint.config["datamodule"]["encoder"], options.device, language)
    return _build_vector_predictor(open_encoder(options.ckpt, device=options.device), language)


def _get_language(checkpoint: Checkpoint) -> str | None:
    stored_language = checkpoint.model_config.get("language") or checkpoint.config.get("data", {}).get("language")
    try:
        return normalize_language(stored_language)
    except InputError:
        return None  # A checkpoint of format 1 or 2 may have any text as its language.


def _build_definition_predictor(model: DefinitionGenerator, options: PredictOptions, language: str | None) -> Predictor:
    """Returns a predictor of `definition`, or with `options.k`, of a definition and a confidence for each candidate."""
    schema, k = queries.build_headword_schema(language), options.k
    predictor = Predictor(schema, ("id", "word", "example"), ("definition",), lambda usages: zip(model.define(usages)))
    if k is None or not isinstance(model, CandidateGenerator):
        return predictor
    columns = _get_candidate_columns(k)

    def predict_candidates(groups: list[Any]) -> Iterator[Prediction]:
        for candidates in model.generate_candidates(groups, k):
            values = [value for gloss, confidence in candidates for value in (gloss, round(confidence, 4))]
            yield (*values, *[None] * len(columns))[: len(columns)] if candidates else "no gloss generated"

    return replace(
        predictor,
        schema=queries.build_grouped_headword_schema(language) if options.pool else schema,
        added_columns=columns,
        predict=predict_candidates,
        predict_groups=predict_candidates,
    )


def _get_candidate_columns(k: int) -> list[str]:
    validate_candidate_count(k)
    suffixes = ["", *(f"_{rank}" for rank in range(2, k + 1))]
    return [name + suffix for suffix in suffixes for name in ("definition", "confidence")]


def _build_lookup_predictor(model: ReverseLookup, word_count: int) -> Predictor:
    def find_words(descriptions: list[str]) -> Iterator[tuple[list[str], list[float]]]:
        for matches in model.lookup(descriptions, word_count):
            yield [match.word for match in matches], [round(match.score, 4) for match in matches]

    return Predictor(queries.build_description_schema(), ("id", "description"), ("words", "scores"), find_words)


def _build_label_predictor(
    model: UsageClassifier, encoder_config: dict[str, Any], device: str | None, language: str | None
) -> Predictor:
    if device and "device" in encoder_config:
        encoder_config = encoder_config | {"device": device}
    encoder = instantiate_node(encoder_config)

    def predict_labels(usages: list[Any]) -> Iterator[tuple[str] | str]:
        for label in model.classify(encoder, usages)[model.get_best_view()]:
            yield (label,) if label else "no vector, or no classes for the lemma"

    return Predictor(queries.build_usage_schema(language), ("id", "text"), ("label",), predict_labels)


def _build_vector_predictor(encoder: BaseEncoder, language: str | None) -> Predictor:
    def predict_vectors(usages: list[Any]) -> Iterator[tuple[list[float]] | str]:
        for vector in encoder.embed(usages)[:, 0]:
            yield queries.NO_VECTOR if np.isnan(vector[0]) else (vector.astype(float).round(6).tolist(),)

    return Predictor(queries.build_usage_schema(language, whole=True), ("id", "text"), ("vector",), predict_vectors)
