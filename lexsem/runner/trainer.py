"""Builds Lightning's `Trainer` from the `trainer` and `callbacks` sections."""

import logging
import warnings
from typing import Any

import torch
from pytorch_lightning import Callback, LightningModule, Trainer
from pytorch_lightning.loggers import WandbLogger
from pytorch_lightning.loggers.logger import DummyLogger
from pytorch_lightning.plugins.environments import LightningEnvironment
from pytorch_lightning.strategies import FSDPStrategy

from lexsem.callbacks.checkpoint_writer import CheckpointWriter
from lexsem.callbacks.final_validation import FinalValidation
from lexsem.callbacks.finite_loss import FiniteLoss
from lexsem.callbacks.learning_curve import LearningCurve
from lexsem.runner.instantiation import instantiate_node
from lexsem.runner.job import Job
from lexsem.runtime.devices import select_training_device, select_training_precision

# Advice that does not apply: items are tokenized before training, and modules gather their own validation outputs.
_IGNORED_WARNINGS = (
    "does not have many workers|smaller than the logging interval|LeafSpec|length is unknown|sync_dist=True"
    "|exists and is not empty|`srun` command is available"
)


def build_trainer(
    job: Job, module: LightningModule, curve: LearningCurve, writer: CheckpointWriter, wandb_run: Any
) -> Trainer:
    """Returns the trainer of `module`.

    Args:
        job: Supplies the settings, the rank and the output directory.
        module: Determines the default precision and the units of FSDP.
        curve: Records the monitored metric.
        writer: Writes every checkpoint.
        wandb_run: The W&B run to log to, or None.
    """
    for name in ("pytorch_lightning.utilities.rank_zero", "lightning_fabric.utilities.distributed"):
        logging.getLogger(name).setLevel(logging.WARNING)
    warnings.filterwarnings("ignore", f"(?s).*({_IGNORED_WARNINGS})")
    settings = dict(job.config["trainer"])
    settings["devices"] = job.rank.local_world_size or settings["devices"]
    device = select_training_device(settings["accelerator"])
    settings["accelerator"] = device.type
    settings["precision"] = settings["precision"] or select_training_precision(device, module)
    if settings.get("strategy") == "fsdp":
        settings["strategy"] = _build_fsdp_strategy(module)
    elif settings.get("strategy", "auto") == "auto" and job.rank.local_world_size:
        settings["strategy"] = "ddp_find_unused_parameters_true"  # BERT's pooler is one.
    callbacks: list[Callback] = [FiniteLoss(curve.monitor), curve]
    for node in filter(None, job.config["callbacks"].values()):
        arguments = {"dirpath": job.checkpoint_directory} if "dirpath" in node else {}
        callbacks.append(instantiate_node(node, **arguments))
    # lexsem starts the processes and shards the batches itself, under SLURM too.
    plugins: list[Any] = [writer, LightningEnvironment()]
    trainer = Trainer(
        **settings,
        callbacks=callbacks,
        plugins=plugins,
        logger=False,
        default_root_dir=job.directory,
        use_distributed_sampler=False,
    )
    trainer.callbacks.sort(key=lambda callback: isinstance(callback, FinalValidation))  # type: ignore[attr-defined]
    trainer.logger = WandbLogger(experiment=wandb_run) if wandb_run else DummyLogger()
    return trainer


def _build_fsdp_strategy(module: LightningModule) -> FSDPStrategy:
    """Makes each of a network's repeated blocks a unit of sharding."""
    stacks = [child for child in module.modules() if isinstance(child, torch.nn.ModuleList) and len(child) > 1]
    return FSDPStrategy(auto_wrap_policy={type(stack[0]) for stack in stacks if type(stack[0]) is type(stack[1])})
