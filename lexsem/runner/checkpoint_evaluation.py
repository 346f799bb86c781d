"""Tests a checkpoint again, on its own data or on other data, in one process or several."""

from functools import partial
from typing import Any

from lexsem.checkpoints.files import Checkpoint
from lexsem.checkpoints.loading import restore_model
from lexsem.corpora.corpus import Corpus
from lexsem.errors import InputError
from lexsem.records import Split
from lexsem.runner.components import build_evaluator, instantiate_section, require_splits_type
from lexsem.runner.digests import find_checkpoint_digests
from lexsem.runner.instantiation import Config, instantiate_node
from lexsem.runner.job import Job
from lexsem.runner.ranks import needs_rank_processes, spawn_ranks
from lexsem.runtime.devices import select_rank_device
from lexsem.runtime.distributed import join_process_group
from lexsem.splits.base import SplitConfig, Splits

_SERVER_SETTINGS = {"url", "name", "concurrency", "timeout", "retries", "cache"}


def evaluate_checkpoint(job: Job) -> dict[str, float]:
    """Returns the metrics of `job.config["ckpt"]` on rank zero, and an empty dict on other ranks."""
    overrides, rank = job.config, job.rank
    if "trainer" in overrides and needs_rank_processes(rank, overrides["trainer"]):
        return spawn_ranks(partial(evaluate_checkpoint, job), rank, overrides["trainer"], preload=[__name__])
    device = select_rank_device(overrides.get("trainer", {}).get("accelerator", "auto"), rank.local_rank)
    checkpoint = Checkpoint.read(overrides["ckpt"])
    config = job.config = _merge_configs(checkpoint.config, overrides)
    evaluator = build_evaluator(config)
    model = restore_model(checkpoint, device, **overrides.get("model", {}))
    corpus = instantiate_node(config["data"])
    splits = _read_splits(corpus, config, overrides, checkpoint, evaluator.split)
    require_splits_type(splits, evaluator)
    # A setting that kept the overlap in training applies to other data only if the command repeats it.
    split_settings = overrides.get("datamodule", {}) if "data" in overrides else config["datamodule"]
    scores_overlap = bool(split_settings.get("official_splits") or split_settings.get("shared_glosses"))
    with job.start(corpus) as wandb_run:
        with join_process_group(rank.global_rank, rank.world_size):
            result = evaluator.evaluate(model, splits, scores_overlap)
        return job.finish(result, corpus, wandb_run) if result else {}


def _read_splits(
    corpus: Corpus[Any], config: Config, overrides: Config, checkpoint: Checkpoint, tested_split: Split
) -> Splits[Any]:
    """Returns the splits of `corpus` with the checkpoint's digests, unless data that it names has changed."""
    records = corpus.read()
    if "data" not in overrides and not corpus.ledger.checksums.items() <= checkpoint.checksums.items():
        raise InputError(
            f"{corpus.title} has changed since this model was trained. To test on it as it is now, "
            "name it: data=NAME data.path=FILE."
        )
    language = corpus.language or checkpoint.config["data"].get("language")
    split_config: SplitConfig[Any] = instantiate_section(config, "datamodule", SplitConfig)
    splits = split_config.split_records(records, corpus.ledger, language)
    for name, checksum in corpus.ledger.checksums.items():
        if name.startswith("vectors of") and checkpoint.checksums.get(name, checksum) != checksum:
            raise InputError(f"The {name} are no longer those that this model was trained with.")
    if tested_split in splits.items:  # Streamed text has no list of training items.
        splits.require_splits(tested_split)
    if "data" in overrides:
        untested_count = sum(len(items) for split, items in splits.items.items() if split != tested_split)
        corpus.ledger.note("items of other splits not tested", untested_count)
    is_training_data = not overrides.keys() & {"data", "datamodule"}
    return splits.with_digests(find_checkpoint_digests(checkpoint, splits, is_training_data))


def _merge_configs(stored: Config, overrides: Config) -> Config:
    """Returns the training run's config with the command's settings. Other data replaces all of the stored `data`."""
    inference_keys = {"generation"} | (_SERVER_SETTINGS if "url" in stored["model"] else set())
    if fixed_keys := set(overrides.get("model", {})) - (inference_keys & set(stored["model"])):
        raise InputError(f"model.{fixed_keys.pop()} is fixed by training. Only model.generation can change.")
    if "encoder" in overrides:
        raise InputError("The encoder is fixed by training. To use another, train again.")
    cleared: Config = {"logger": {}} | ({"data": {}} if "data" in overrides else {})
    # `trainer` only selects the devices of this test, so the record keeps the settings of training.
    settings = {key: value for key, value in overrides.items() if key not in ("trainer", "name", "seed")}
    return _merge_nodes(stored | cleared, settings)


def _merge_nodes(base: Config, overrides: Config) -> Config:
    nested_keys = {
        key for key, value in overrides.items() if isinstance(value, dict) and isinstance(base.get(key), dict)
    }
    return base | overrides | {key: _merge_nodes(base[key], overrides[key]) for key in nested_keys}
