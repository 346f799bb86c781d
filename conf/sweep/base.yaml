# @package _global_
# python train.py -m experiment=NAME sweep=base 'KEY=interval(0,1)': a custom search space. The other sweeps extend this.
defaults:
  - override /hydra/sweeper: optuna
  - override /hydra/sweeper/sampler: gp  # or on the command line, hydra/sweeper/sampler=tpe

# Only the selected model should be evaluated on the test split.
evaluation:
  split: validation
hydra:
  sweeper:
    _target_: hydra_plugins.lexsem_sweeper.ResumingSweeper
    study_name: lexsem
    n_trials: 50
    n_jobs: ${oc.select:trials_at_once,1}
    max_failure_rate: 1.0
    sampler:
      seed: ${seed}
      n_startup_trials: 10
