# @package _global_
# -m launcher=local jobs=4: runs `jobs` jobs of a sweep in parallel, and divides the cores among them.
defaults:
  - override /hydra/launcher: submitit_local

jobs: 2
trials_at_once: ${jobs}
hydra:
  launcher:
    timeout_min: 1000000
