"""Starts a job in this process or in a subprocess, or resumes a stored run."""

import math
import os
import sys
from functools import partial
from pathlib import Path

from lexsem.checkpoints.stored_runs import ERROR_FILE, RUN_RECORD_FILE, StoredRun, restore_working_directory
from lexsem.errors import FatalRunError, InputError, OutOfMemoryError, find_input_error
from lexsem.runner.job import Job
from lexsem.runner.processes import TRAINING_MODULES, spawn_workers
from lexsem.runner.study import run_study
from lexsem.runner.training import train_model
from lexsem.runtime.cores import count_available_cores

LOCAL_GPUS = "LEXSEM_LOCAL_GPUS"


def run_job(command: str, job: Job) -> float:
    """Runs `job` unless it has finished, and returns the objective of a sweep.

    For `command` "train", that is the validation metric that selected `best.ckpt`, and never a test metric.
    """
    if command == "train":
        metrics = job.get_stored_metrics() or train_model(job)
        return metrics.get(job.config["monitor"]["metric"].replace("/", "_"), math.nan)
    return (job.get_stored_metrics() or _evaluate(job)).get("score", math.nan)


def _evaluate(job: Job) -> dict[str, float]:
    config = job.config
    if config["ckpt"] and "study" in config and not config.get("studies_checkpoint"):
        raise InputError("Give either ckpt=FILE or experiment=NAME. A study's model is encoder.name.")
    if "study" in config:
        return run_study(job)
    if not config["ckpt"]:
        raise InputError("Give a checkpoint (ckpt=RUN/checkpoints/best.ckpt) or a study (experiment=NAME). See --help.")
    from lexsem.runner.checkpoint_evaluation import evaluate_checkpoint

    return evaluate_checkpoint(job)


def run_in_subprocess(command: str, job: Job, job_index: int) -> float:
    """Calls `run_job` in a new process, so that a sweep survives the job's memory leaks and failures.

    A failure before the run starts, such as missing data, would affect every job. It stops the sweep and uses no trial.

    Returns:
        The objective, or NaN if the job failed.
    """
    if job.get_stored_metrics():
        return run_job(command, job)
    parallel_job_count = job.config.get("jobs", 1)
    preload = TRAINING_MODULES if command == "train" and job.config.get("lightning", True) else ()
    (job.directory / ERROR_FILE).unlink(missing_ok=True)
    try:
        core_count = max(count_available_cores() // parallel_job_count, 1)
        environment = _assign_gpus(job_index, parallel_job_count)
        return spawn_workers(partial(run_job, command, job), [environment], core_count, preload)
    except Exception as error:
        is_job_specific = isinstance(error, OutOfMemoryError) or (job.directory / RUN_RECORD_FILE).exists()
        if isinstance(error, FatalRunError) or not is_job_specific:
            raise SystemExit(f"Error: {error}") from None
        print(f"Error in {job.directory}: {error}", file=sys.stderr)
        (job.directory / ERROR_FILE).write_text(str(error), encoding="utf-8")
        return math.nan


def _assign_gpus(job_index: int, parallel_job_count: int) -> dict[str, str]:
    """submitit's local executor hides all GPUs, so the launching process lists them and the jobs divide them."""
    if not (gpus := os.environ.get(LOCAL_GPUS, "").split()):
        return {}
    first_index = job_index % min(parallel_job_count, len(gpus))
    return {"CUDA_VISIBLE_DEVICES": ",".join(gpus[first_index::parallel_job_count])}


def resume_run(command: str, directory: Path) -> None:
    """Continues the interrupted training run in `directory` with its stored config."""
    stored_run = StoredRun.read(directory)
    if "progress" not in stored_run.record and not stored_run.finished:
        raise InputError(f"{directory} is from a release that could not resume. Its best.ckpt can still be evaluated.")
    if stored_run.finished:
        raise InputError(f"{directory} is finished. To test its model again: lexsem evaluate ckpt=FILE.")
    if command != "train" or "trainer" not in stored_run.config or stored_run.config.get("ckpt"):
        raise InputError("Only lexsem train resumes a run. Start a study again: it finds its vectors in the cache.")
    try:
        with restore_working_directory(stored_run.record.get("directory", ".")):
            run_job(command, Job(stored_run.config, directory, stored_run.command, resuming=True))
    except Exception as error:
        raise find_input_error(error) or error from None
