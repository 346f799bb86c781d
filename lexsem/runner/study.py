"""Runs a study: an experiment that trains no network."""

from typing import Any

from lexsem.corpora.corpus import Corpus
from lexsem.results import Table
from lexsem.runner.components import has_target_class
from lexsem.runner.digests import remove_study_leaks
from lexsem.runner.instantiation import Config, instantiate_node
from lexsem.runner.job import Job
from lexsem.runner.validation import validate_settings
from lexsem.splits.base import SplitConfig

_MISSING_WORD_COUNT = 20
_STUDY_SECTIONS = ("data", "encoder", "datamodule", "study", "logger")


def run_study(job: Job) -> dict[str, float]:
    """Calls the study with its encoder and its trained model, if it has them, and its data. Returns its metrics."""
    config, corpus = job.config, instantiate_node(job.config["data"])
    records = remove_study_leaks(corpus.read(), corpus.ledger, config.get("encoder", {}).get("name"))
    validate_settings(config, _STUDY_SECTIONS)  # The command has checked only the sections that it changed.
    encoder = instantiate_node(config["encoder"]) if "encoder" in config else None
    models = [encoder] if encoder else []
    if config["ckpt"]:
        models.append(_load_model(config))
    data = _prepare_data(config["datamodule"], records, corpus) if "datamodule" in config else records
    with job.start(corpus) as wandb_run:
        result = instantiate_node(config["study"], *models, data)
        for reason, count in encoder.skipped_rows.items() if encoder else ():
            corpus.ledger.note(f"skipped in the vector file: {reason}", count)
        if encoder and encoder.missing:
            corpus.ledger.note("usages without a vector", encoder.missing.total())
            rows = [{"word": word, "usages": count} for word, count in encoder.missing.most_common(_MISSING_WORD_COUNT)]
            result.tables.append(Table("Most frequent targets without a vector", rows))
        return job.finish(result, corpus, wandb_run, encoder.name if encoder else "")


def _load_model(config: Config) -> Any:
    """Returns the model of `ckpt`, unless the study has a `judge` that this model's generation uses."""
    from lexsem.checkpoints.files import Checkpoint
    from lexsem.checkpoints.loading import restore_model
    from lexsem.evaluation.definition_judge import require_independent_judge

    checkpoint = Checkpoint.read(config["ckpt"])
    if judge := config["study"].get("judge"):
        require_independent_judge(judge, checkpoint.config.get("model") or {}, "study.judge")
    return restore_model(checkpoint, **config.get("model", {}))


def _prepare_data(node: Config, records: list[Any], corpus: Corpus[Any]) -> Any:
    """A study's `datamodule` is a `SplitConfig`, or any callable that takes the arguments of `split_records`."""
    if has_target_class(node, SplitConfig):
        return instantiate_node(node).split_records(records, corpus.ledger, corpus.language)
    return instantiate_node(node, records, corpus.ledger, corpus.language)
