"""Trains a model and tests its best checkpoint. Torch is imported only after the data has been read."""

import shutil
from collections.abc import Callable
from functools import partial
from typing import Any

from lexsem.checkpoints.digests import TrainingDigests
from lexsem.corpora.corpus import Corpus
from lexsem.models.builder import ModelBuilder
from lexsem.runner.components import build_evaluator, has_target_class, instantiate_section, require_splits_type
from lexsem.runner.cross_validation import cross_validate
from lexsem.runner.instantiation import instantiate_node
from lexsem.runner.job import Job
from lexsem.runner.processes import TRAINING_MODULES
from lexsem.runner.ranks import needs_rank_processes, spawn_ranks
from lexsem.runner.validation import validate_settings
from lexsem.runtime.storage import write_atomically
from lexsem.splits.base import SplitConfig, Splits


def train_model(job: Job) -> dict[str, float]:
    """Returns the test metrics on rank zero, and an empty dict on other ranks."""
    config, uses_lightning = job.config, job.config.get("lightning", True)
    if config.get("cross_validation"):
        return cross_validate(job, train_model)
    if uses_lightning and needs_rank_processes(job.rank, config["trainer"]):
        return spawn_ranks(partial(train_model, job), job.rank, config["trainer"], TRAINING_MODULES)
    corpus = instantiate_node(config["data"])
    records = corpus.read()
    if not job.previous_run:
        validate_settings(config)  # The command has checked only the sections that it changed.
    if not uses_lightning:
        return _train_without_lightning(job, corpus, records)
    from lexsem.runner.fitting import fit_and_test

    return fit_and_test(job, corpus, records)


def _train_without_lightning(job: Job, corpus: Corpus[Any], records: list[Any]) -> dict[str, float]:
    """`model._target_` is a `ModelBuilder`, or a function that trains a model on splits with a library's own loop."""
    from lexsem.checkpoints.files import build_header, write_model

    config = stored_config = job.config
    build_model: Callable[[Splits[Any]], Any] = partial(instantiate_node, config["model"])
    if uses_builder := has_target_class(config["model"], ModelBuilder):
        builder: ModelBuilder[Any] = instantiate_node(config["model"])
        build_model = builder.build_model
        stored_config = config | {"model": config["model"] | dict.fromkeys(builder.unstored_settings)}
    evaluator = build_evaluator(config)
    split_config: SplitConfig[Any] = instantiate_section(config, "datamodule", SplitConfig)
    splits = split_config.split_records(records, corpus.ledger, corpus.language)
    require_splits_type(splits, evaluator)
    splits.require_splits(*([evaluator.split] if uses_builder else []))  # A zero-shot model needs no training items.
    if uses_builder and not builder.stores_training_items:
        splits = splits.with_digests(TrainingDigests({}))
    with job.start(corpus) as wandb_run:
        model = build_model(splits)
        best_path = job.checkpoint_directory / "best.ckpt"
        header = build_header(model, stored_config, corpus.ledger.checksums, splits.training_digests)
        write_model(best_path, model, header)
        with write_atomically(best_path.with_name("last.ckpt")) as temporary_path:
            shutil.copyfile(best_path, temporary_path)
        result = evaluator.evaluate(model, splits, splits.keeps_overlap)
        return job.finish(result, corpus, wandb_run) if result else {}
