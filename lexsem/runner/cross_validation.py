"""Cross-validation: one training run for each fold, and the metrics of their pooled predictions."""

import json
import math
import shutil
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from itertools import chain
from statistics import fmean
from typing import Any

from lexsem.errors import InputError
from lexsem.records import UsagePair
from lexsem.results import Table
from lexsem.runner.instantiation import instantiate_node
from lexsem.runner.job import Job

type Row = dict[str, Any]


def cross_validate(job: Job, train_model: Callable[[Job], dict[str, float]]) -> dict[str, float]:
    """Calls `train_model` on a job in a subdirectory for each unfinished fold, and returns the pooled metrics.

    The checkpoints of `job` are copies of those of the fold that scored best on validation data.
    """
    config, corpus = job.config, instantiate_node(job.config["data"])
    pairs = corpus.read()
    folds = sorted({pair.fold for pair in pairs} - {None})
    if len(folds) < 2:
        raise InputError("Cross-validation needs two folds or more. Add a fold column, or set cross_validation=null.")
    jobs = {fold: _create_fold_job(job, fold) for fold in folds}
    with job.start(corpus) as wandb_run:
        metrics = {fold: jobs[fold].get_stored_metrics() or train_model(jobs[fold]) for fold in folds}
        if not job.rank.is_global_zero:
            return {}
        rows = {fold: _read_predictions(jobs[fold], fold) for fold in folds}
        is_test = config["evaluation"]["split"] == "test"
        pooled_rows = _merge_in_input_order(rows, pairs) if is_test else _deduplicate_rows(rows)
        result = instantiate_node(config["cross_validation"], pooled_rows)
        monitor = config["monitor"]["metric"].replace("/", "_")
        table = [{"fold": fold, "score": metrics[fold]["score"], monitor: metrics[fold].get(monitor)} for fold in folds]
        result.tables.insert(0, Table("Folds", table))
        result.details["score_mean_of_folds"] = fmean(metrics[fold]["score"] for fold in folds)
        result.details[monitor] = fmean(metrics[fold].get(monitor, math.nan) for fold in folds)
        best_fold = max(folds, key=lambda fold: metrics[fold].get(monitor, 0))
        shutil.copytree(jobs[best_fold].checkpoint_directory, job.checkpoint_directory, dirs_exist_ok=True)
        return job.finish(result, corpus, wandb_run)


def _create_fold_job(job: Job, fold: int) -> Job:
    overrides = {
        "name": f"{job.config['name']}, fold {fold}",
        "datamodule": job.config["datamodule"] | {"fold": fold},
        "cross_validation": None,
    }
    return Job(job.config | overrides, job.directory / f"fold-{fold}", job.command, job.resuming)


def _read_predictions(job: Job, fold: int) -> list[Row]:
    with (job.directory / "predictions.jsonl").open(encoding="utf-8") as file:
        return [json.loads(line) | {"fold": fold} for line in file]


def _merge_in_input_order(rows: Mapping[int, list[Row]], pairs: Sequence[UsagePair]) -> list[Row]:
    iterators = {fold: iter(fold_rows) for fold, fold_rows in rows.items()}
    return [row for pair in pairs if pair.fold is not None and (row := next(iterators[pair.fold], None))]


def _deduplicate_rows(rows: Mapping[int, list[Row]]) -> list[Row]:
    """Takes each pair's row from the folds in rotation. They share validation pairs, which would narrow intervals."""
    rows_by_pair = defaultdict(list)
    for row in chain(*rows.values()):
        rows_by_pair[row["text1"], row["text2"]].append(row)
    return [pair_rows[index % len(pair_rows)] for index, pair_rows in enumerate(rows_by_pair.values())]
