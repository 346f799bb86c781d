"""Scores the glosses that any system has generated, and writes a run directory."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any

from lexsem.corpora.corpus import Corpus
from lexsem.corpora.predictions import MatchMethod, match_predictions, read_predicted_entries, read_predicted_glosses
from lexsem.errors import InputError
from lexsem.runner.components import instantiate_section
from lexsem.runner.instantiation import Config, instantiate_node
from lexsem.runner.job import Job
from lexsem.runner.validation import validate_settings
from lexsem.splits.definition_benchmarks import BenchmarkSplitConfig
from lexsem.splits.definitions import DefinitionSplitConfig, DefinitionSplits

_DATA_PREFIX = re.compile(r"(?<!\S)data\.(?=columns\.|encoding=)")


def score_predictions_file(job: Job) -> dict[str, float]:
    """Returns the metrics of the file `job.config["predictions"]["path"]`.

    If the config has a `data` section, that has the gold glosses. Otherwise the file has them.
    """
    config = job.config
    corpus, splits, glosses = _read_with_data(config) if "data" in config else _read_with_gold_glosses(config)
    corpus.ledger.note("empty predictions, which are scored as such", glosses.count(""))
    validate_settings(config, ("evaluation", "logger"))
    # After reading the files, since this imports torch.
    from lexsem.evaluation.definitions import DefinitionEvaluator, DefinitionPrediction

    evaluator = instantiate_section(config, "evaluation", DefinitionEvaluator)
    evaluator.check_resources()
    with job.start(corpus) as wandb_run:
        result = evaluator.score_predictions(list(map(DefinitionPrediction, glosses)), splits)
        # The system's training data is unknown.
        metrics = [metric for metric in result.figures if metric.key != "gloss_in_training"]
        return job.finish(replace(result, figures=metrics), corpus, wandb_run)


def _read_with_gold_glosses(config: Config) -> tuple[Corpus[Any], DefinitionSplits, list[str]]:
    try:
        corpus, rows = _read_predictions(read_predicted_entries, config)
    except InputError as error:
        advice = " For the gold glosses of a data set, add data=NAME." * ("there is no column" in str(error))
        raise InputError(f"{error}{advice}") from None
    splits = BenchmarkSplitConfig().split_records([row.entry for row in rows], corpus.ledger, corpus.language)
    if len(splits["test"]) < len(rows):
        raise InputError(f"Some rows of {corpus.title} cannot be scored. {corpus.ledger.format_summary()}")
    return corpus, splits, [row.prediction for row in rows]


def _read_with_data(config: Config) -> tuple[Corpus[Any], DefinitionSplits, list[str]]:
    prediction_corpus, predictions = _read_predictions(read_predicted_glosses, config)
    split = config["evaluation"]["split"]
    method: MatchMethod = config["predictions"]["match"] or ("id" if any(row.id for row in predictions) else "order")
    if method == "order" and split != "test":
        raise InputError(f"With evaluation.split={split}, predictions must be matched by id. Add an id column.")
    validate_settings(config, ("data", "datamodule", "evaluation"))
    corpus = instantiate_node(config["data"])
    split_config = instantiate_section(config, "datamodule", DefinitionSplitConfig)
    splits = split_config.split_records(corpus.read(), corpus.ledger, corpus.language)
    splits.require_splits(split)
    try:
        glosses = match_predictions(predictions, splits[split], method)
    except InputError as error:
        raise InputError(
            f"{prediction_corpus.title} does not match the {split} split of {corpus.title}. {error}"
        ) from error
    corpus.ledger.add_sources(prediction_corpus.ledger)
    corpus.ledger.note(f"predictions of {prediction_corpus.title} matched by {method}", len(glosses))
    return corpus, splits, glosses


def _read_predictions[Record](
    reader: Callable[..., Iterable[Record]], config: Config
) -> tuple[Corpus[Record], list[Record]]:
    options = {key: value for key, value in config["predictions"].items() if key != "match"}
    corpus = Corpus(reader, language=config.get("language"), **options)
    try:
        return corpus, corpus.read()
    except InputError as error:
        # `data.*` are the settings of the gold data, and this file's have no prefix.
        raise InputError(_DATA_PREFIX.sub("", str(error))) from None
