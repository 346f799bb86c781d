"""A training run with Lightning: records -> splits -> processor -> DataModule and module -> checkpoint -> result."""

import gc
import shutil
from typing import Any

import torch
from pytorch_lightning import seed_everything

from lexsem.callbacks.checkpoint_writer import CheckpointWriter
from lexsem.callbacks.last_checkpoint import LastCheckpoint
from lexsem.callbacks.learning_curve import LearningCurve
from lexsem.checkpoints.digests import TrainingDigests
from lexsem.checkpoints.files import Checkpoint, build_header
from lexsem.checkpoints.loading import restore_model
from lexsem.corpora.corpus import Corpus
from lexsem.datamodules.base import DataModuleConfig
from lexsem.models.config import ModuleConfig
from lexsem.runner.components import build_evaluator, instantiate_section, require_splits_type
from lexsem.runner.digests import merge_inherited_digests
from lexsem.runner.job import Job
from lexsem.runner.trainer import build_trainer
from lexsem.runtime.devices import select_rank_device
from lexsem.runtime.distributed import broadcast_object, join_process_group
from lexsem.splits.base import Splits


def fit_and_test(job: Job, corpus: Corpus[Any], records: list[Any]) -> dict[str, float]:
    """Trains the model of `job` unless that is done, and tests `best.ckpt`. Every rank runs this function.

    Returns:
        The test metrics on rank zero, which alone writes files, and an empty dict on other ranks.
    """
    config, rank = job.config, job.rank
    device = select_rank_device(config["trainer"]["accelerator"], rank.local_rank)
    evaluator = build_evaluator(config)
    data_config = instantiate_section(config, "datamodule", DataModuleConfig)
    module_config = instantiate_section(config, "model", ModuleConfig)

    splits = data_config.split_records(records, corpus.ledger, corpus.language)
    require_splits_type(splits, module_config)
    require_splits_type(splits, evaluator)
    splits.require_splits()
    is_zero_shot = config["trainer"].get("max_steps") == 0 and not module_config.stores_training_items
    digests = TrainingDigests({}) if is_zero_shot else splits.training_digests
    splits = splits.with_digests(merge_inherited_digests(digests, config["model"]))

    curve = LearningCurve(config["monitor"]["metric"])
    with job.start(corpus) as wandb_run:
        if "curve" in job.progress:
            curve.values = dict(job.progress["curve"])
        else:
            _fit(job, corpus, splits, data_config, module_config, curve, wandb_run)
            gc.collect()  # The trainer and its module form a cycle, which holds the optimizer's state.
        with join_process_group(rank.global_rank, rank.world_size):
            # From the file, so that `evaluate ckpt=...` gives the same metrics. Other nodes may not have the file.
            best_path = job.checkpoint_directory / "best.ckpt"
            checkpoint = broadcast_object(Checkpoint.read(best_path) if rank.is_global_zero else None)
            result = evaluator.evaluate(restore_model(checkpoint, device), splits, splits.keeps_overlap)
        if result is None:
            return {}
        curve.add_to_result(result, config["monitor"]["mode"])
        return job.finish(result, corpus, wandb_run)


def _fit(
    job: Job,
    corpus: Corpus[Any],
    splits: Splits[Any],
    data_config: DataModuleConfig[Any],
    module_config: ModuleConfig[Any, Any],
    curve: LearningCurve,
    wandb_run: Any,
) -> None:
    config, rank, directory = job.config, job.rank, job.checkpoint_directory
    resume_path = directory / "last.ckpt" if job.resuming and (directory / "last.ckpt").exists() else None
    # After splitting, since an encoder there draws random numbers only when its cache is cold.
    seed_everything(config["seed"], verbose=False)
    if resume_path:
        model_config = Checkpoint.read(resume_path).model_config
        processor = module_config.restore_processor(splits, model_config)
        module = module_config.restore_module(splits, processor, model_config)
    else:
        processor = module_config.build_processor(splits)
        module = module_config.build_module(splits, processor)
    datamodule = data_config.build_datamodule(splits, processor)

    if rank.is_global_zero:
        for partial_write in directory.glob(".partial-*"):
            shutil.rmtree(partial_write)
    else:
        torch.manual_seed(config["seed"] + rank.global_rank)  # For dropout. DDP copies the weights of rank zero.
    writer = CheckpointWriter(build_header(module.model, config, corpus.ledger.checksums, splits.training_digests))
    trainer = build_trainer(job, module, curve, writer, wandb_run)
    trainer.fit(module, datamodule=datamodule, ckpt_path=resume_path, weights_only=True)

    if not trainer.strategy.broadcast((directory / "best.ckpt").exists()):
        trainer.save_checkpoint(directory / "best.ckpt", weights_only=False)
    if rank.is_global_zero:
        job.save_progress(corpus, curve=list(curve.values.items()))
    # After `save_progress`, since the record must say that training ended: the final checkpoint cannot be resumed.
    for callback in trainer.callbacks:  # type: ignore[attr-defined]
        if isinstance(callback, LastCheckpoint):
            callback.finish(trainer)
