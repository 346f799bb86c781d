"""Hydra's Optuna sweeper, extended to resume an interrupted sweep. Hydra finds sweepers only in this namespace."""

from pathlib import Path
from typing import Any

from hydra_plugins.hydra_optuna_sweeper import optuna_sweeper
from omegaconf import OmegaConf


class ResumingSweeper(optuna_sweeper.OptunaSweeper):
    """A sweeper whose `n_trials` includes those of earlier launches. An interrupted trial reruns in its directory."""

    def sweep(self, arguments: list[str]) -> None:
        import optuna

        optuna.logging.set_verbosity(optuna.logging.WARNING)
        sweeper: Any = self.sweeper
        if not isinstance(sweeper.n_trials, int) or sweeper.n_trials < 1:
            raise SystemExit(f"Error: hydra.sweeper.n_trials is {sweeper.n_trials}: it must be at least 1.")
        directory = Path(sweeper.sweep_dir).absolute()
        directory.mkdir(parents=True, exist_ok=True)
        sweeper.storage = sweeper.storage or f"sqlite:///{directory / 'study.sqlite'}"
        sweeper.direction = {"min": "minimize", "max": "maximize"}[sweeper.config.monitor.mode]
        storage = optuna.storages.get_storage(sweeper.storage)
        study = optuna.create_study(
            storage=storage, study_name=sweeper.study_name, direction=sweeper.direction, load_if_exists=True
        )
        if study.user_attrs.get("arguments", sorted(arguments)) != sorted(arguments):
            raise SystemExit(f"Error: {directory} holds a sweep with other settings. Choose another hydra.sweep.dir.")
        study.set_user_attr("arguments", sorted(arguments))
        OmegaConf.save(sweeper.config, directory / "multirun.yaml")

        trials, study_id = study.trials, storage.get_study_id_from_name(study.study_name)
        for trial in trials:
            if not trial.state.is_finished():
                trial_id = storage.get_trial_id_from_study_id_trial_number(study_id, trial.number)
                storage.set_trial_state_values(trial_id, optuna.trial.TrialState.WAITING)
        # Trials finish in order, so the next job's index is the next trial's number.
        sweeper.job_idx = sum(trial.state.is_finished() for trial in trials)
        sweeper.n_trials -= sweeper.job_idx
        if trials:
            sweeper.sampler.reseed_rng()  # Otherwise the sampler would repeat its random startup trials.
        try:
            super().sweep(arguments)
        except ValueError:
            if not study.trials or study.get_trials(states=[optuna.trial.TrialState.COMPLETE]):
                raise
            raise SystemExit("Error: every trial of the sweep failed.") from None
        print(f"To see all trials: lexsem compare {directory}")
