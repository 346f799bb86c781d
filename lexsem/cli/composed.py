"""`train` and `evaluate`, whose settings Hydra composes."""

import os
import re
import secrets
import shlex
import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import hydra
import yaml
from hydra.core.config_search_path import ConfigSearchPath
from hydra.core.config_store import ConfigStore
from hydra.core.hydra_config import HydraConfig
from hydra.core.plugins import Plugins
from hydra.errors import HydraException, InstantiationException
from hydra.experimental.callback import Callback
from hydra.plugins.search_path_plugin import SearchPathPlugin
from hydra.types import RunMode
from omegaconf import DictConfig, OmegaConf
from omegaconf.errors import OmegaConfBaseException

from lexsem.checkpoints.migrations import FORMAT_VERSION, restore_defaults
from lexsem.checkpoints.stored_runs import (
    ERROR_FILE,
    RUN_RECORD_FILE,
    SWEEP_RECORD_FILE,
    StoredRun,
    restore_working_directory,
)
from lexsem.cli.config_sources import CONFIG_DIRECTORY, build_registered_options, list_external_config_directories
from lexsem.cli.experiments import get_descriptions
from lexsem.cli.grammar import extend_override_grammar
from lexsem.cli.overrides import (
    MULTIRUN_ARGUMENTS,
    check_overrides,
    get_override_key,
    reject_ignored_overrides,
    sample_sweep_jobs,
)
from lexsem.cli.slurm import count_requested_gpus
from lexsem.errors import InputError, find_input_error, list_traceback_modules
from lexsem.plugins import get_plugin_names
from lexsem.runner.config_keys import check_keys_are_read, check_required_keys
from lexsem.runner.instantiation import Config
from lexsem.runner.settings import resolve_config

# On import, since a job that submitit starts parses its overrides before it calls any function of this module.
extend_override_grammar()


class FailedJobs(Callback):
    """Ends a grid of jobs with an error if any failed. In a search, some trials are expected to fail."""

    def on_multirun_end(self, config: DictConfig, **_: Any) -> None:
        error_files = sorted(Path(config.hydra.sweep.dir).glob(f"*/{ERROR_FILE}"))
        if error_files and "sampler" not in config.hydra.sweeper:
            first_error = error_files[0].read_text(encoding="utf-8")
            sys.exit(f"Error: {len(error_files)} of the jobs failed. The first: {first_error}")


class _ExternalSearchPath(SearchPathPlugin):
    def manipulate_search_path(self, search_path: ConfigSearchPath) -> None:
        for directory in list_external_config_directories():
            search_path.append("lexsem", f"file://{directory}")


def register_resolvers() -> None:
    """Registers the OmegaConf resolvers that the files in `conf` use."""

    def format_experiments(command: str) -> str:
        return "\n".join(f"  {name:<26}{description}" for name, description in get_descriptions(command).items())

    # Created once, so that all jobs of a sweep have the same one.
    launch_id = f"{time.strftime('%Y%m%d-%H%M%S')}-{secrets.token_hex(2)}"
    OmegaConf.register_resolver("experiments", format_experiments, replace=True)
    OmegaConf.register_resolver("launch_id", lambda: launch_id, replace=True)
    OmegaConf.register_resolver("slurm_gpus", lambda *, _root_: count_requested_gpus(_root_), replace=True)


def run_composed(command: str) -> None:
    """Runs `train` or `evaluate` with the process's arguments."""
    # Hydra would print a traceback for every error outside the task, so this makes it raise them.
    os.environ["HYDRA_FULL_ERROR"] = "1"
    try:
        if directories := _get_argument_values("resume"):
            _resume_directory(command, Path(directories[0]).expanduser().absolute())
        else:
            reject_ignored_overrides(sys.argv[1:])
            _compose_and_run(command, is_stored_command=False)
    except Exception as error:
        if cause := find_config_error(error):
            raise cause from None
        raise


def find_config_error(error: BaseException) -> InputError | None:
    """Returns the user's error that caused `error`, including Hydra's, OmegaConf's and submitit's. None means a bug."""
    if isinstance(error, InstantiationException):
        return find_input_error(error)
    if isinstance(error, HydraException | OmegaConfBaseException | yaml.YAMLError):
        cause = error.__cause__
        detail = f"\n{cause}" if isinstance(cause, OmegaConfBaseException | yaml.YAMLError) else ""
        return InputError(f"{error}{detail}".strip())
    modules = list_traceback_modules(error)
    if "hydra._internal.config_loader_impl" in modules:
        return find_input_error(error) or InputError(f"The config cannot be composed: {str(error) or repr(error)}")
    if type(error).__module__.startswith("submitit.") or modules[-1].startswith("submitit."):
        # The message ends with the job's log, which has the traceback if there was one.
        job_errors = re.findall("^Error: (.*)", str(error), re.MULTILINE)
        return InputError(job_errors[-1] if job_errors else f"The launcher failed: {error}")
    return None


def _resume_directory(command: str, directory: Path) -> None:
    if len(sys.argv) > 2:
        raise InputError("resume=DIRECTORY takes no other setting: a run continues with its stored settings.")
    if not (directory / SWEEP_RECORD_FILE).exists():
        from lexsem.runner.running import resume_run

        return resume_run(command, directory)
    record = OmegaConf.load(directory / SWEEP_RECORD_FILE).hydra
    stored: Any = OmegaConf.to_container(record.overrides)
    overrides = map(str, [*stored["hydra"], *stored["task"]])
    arguments = [text for text in overrides if not text.startswith(("hydra.sweep.dir=", "hydra.mode="))]
    sys.argv[1:] = ["-m", *arguments, "hydra.sweep.dir='{}'".format(str(directory).replace("'", "\\'"))]
    with restore_working_directory(record.runtime.cwd):
        _compose_and_run(record.job.config_name, is_stored_command=True)


def _compose_and_run(command: str, is_stored_command: bool) -> None:
    register_resolvers()
    register_config_sources()
    arguments = sys.argv[1:]
    # Any other flag, such as --help or --cfg, asks Hydra for something that is not a run.
    if all(text in MULTIRUN_ARGUMENTS for text in arguments if text.startswith("-")):
        check_overrides(command, arguments)
        if not is_stored_command and not MULTIRUN_ARGUMENTS.isdisjoint(arguments):
            _validate_sweep(command, arguments)
    if _get_argument_values("launcher") == ["local"]:
        _prepare_local_jobs()

    @hydra.main(config_path=str(CONFIG_DIRECTORY), config_name=command, execution_whitelist=[f"{__name__}.FailedJobs"])
    def run_task(config: DictConfig) -> float:
        return _run_job(command, config, is_stored_command)

    run_task()


def register_config_sources() -> None:
    Plugins.instance().register(_ExternalSearchPath)
    for group, options in build_registered_options().items():
        package = "_global_" if group == "experiment" else None
        for name, content in options.items():
            ConfigStore.instance().store(name, content, group, package, replace=True)


def _validate_sweep(command: str, arguments: Sequence[str]) -> None:
    """Rejects an invalid value before the first job starts. Each job still validates its config."""
    with hydra.initialize_config_dir(str(CONFIG_DIRECTORY)):
        for overrides in sample_sweep_jobs(arguments):
            # Some configs compose or resolve only inside a job, such as those that interpolate ${hydra:job.num}.
            with suppress(HydraException, OmegaConfBaseException):
                config = hydra.compose(command, overrides)
                if not OmegaConf.missing_keys(config):  # The search space may supply a missing value.
                    _validate_job(command, resolve_config(config), _list_override_keys(overrides))


def _run_job(command: str, config: DictConfig, is_stored_command: bool) -> float:
    runtime: Any = HydraConfig.get()
    directory, is_sweep = Path(runtime.runtime.output_dir), runtime.mode == RunMode.MULTIRUN
    try:
        settings, keys = resolve_config(config), _list_override_keys(runtime.overrides.task)
        if not (is_sweep and (directory / RUN_RECORD_FILE).exists()):
            if not is_stored_command:
                unresolved: Any = OmegaConf.to_container(config)
                check_keys_are_read(command, keys, unresolved | {"hydra": OmegaConf.to_container(runtime)})
            _validate_job(command, settings, keys)
        if is_stored_command:
            stored_runs = StoredRun.find_in_directory(Path(runtime.sweep.dir))
            versions = (run.initial_format_version for run in stored_runs)
            restore_defaults(settings, keys, min(versions, default=FORMAT_VERSION))
        from lexsem.runner.job import Job
        from lexsem.runner.running import run_in_subprocess, run_job

        job = Job(settings, directory, shlex.join(["lexsem", command, *runtime.overrides.task]), resuming=is_sweep)
        return run_in_subprocess(command, job, runtime.job.num) if is_sweep else run_job(command, job)
    except Exception as error:
        if cause := find_config_error(error) or find_input_error(error):
            sys.exit(f"Error: {cause}")  # Hydra would add a traceback.
        raise
    finally:
        with suppress(OSError):
            directory.rmdir()


def _validate_job(command: str, settings: Config, override_keys: Sequence[str]) -> None:
    """Checks the sections that the user may have changed. Checking all would import torch before data is read."""
    from lexsem.runner.validation import validate_settings

    check_required_keys(command, settings)
    sections = {re.split(r"[.\[]", key)[0] for key in override_keys if not (CONFIG_DIRECTORY / key).is_dir()}
    # A top-level value may be interpolated into any section.
    has_top_level_value = any(
        not isinstance(settings.get(name), dict) for name in sections - {"seed", "name", "ckpt", "metrics", "hydra"}
    )
    if has_top_level_value or get_plugin_names() or list_external_config_directories():
        sections |= settings.keys()
    stored = None
    if settings.get("ckpt") and sections & {"model", "evaluation", "datamodule", "data"}:
        from lexsem.checkpoints.files import Checkpoint

        stored = Checkpoint.read(settings["ckpt"]).config
    validate_settings(settings, sections, stored)


def _prepare_local_jobs() -> None:
    import torch

    from lexsem.runner.running import LOCAL_GPUS

    visible_gpus = os.environ.get("CUDA_VISIBLE_DEVICES", " ".join(map(str, range(torch.cuda.device_count()))))
    os.environ[LOCAL_GPUS] = visible_gpus.replace(",", " ")
    if not _get_argument_values("sweep") and not _get_argument_values("hydra.sweeper.max_batch_size"):
        sys.argv.append("hydra.sweeper.max_batch_size=${jobs}")  # Only the grid sweeper has this setting.


def _list_override_keys(overrides: Sequence[str]) -> list[str]:
    return [get_override_key(text) for text in overrides if not text.startswith("~")]


def _get_argument_values(key: str) -> list[str]:
    return [argument.partition("=")[2] for argument in sys.argv[1:] if argument.startswith(f"{key}=")]
