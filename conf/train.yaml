# python train.py experiment=NAME
defaults:
  - common
  - _self_
  - data: null
  - pairing: null
  - encoder: null
  - datamodule: null
  - model: null
  - trainer: default
  - callbacks: default
  - logger: wandb
  - experiment: null
  - preset: null
  - debug: null
  - sweep: null
  - launcher: null
  - override hydra/job_logging: none

name: train

hydra:
  help:
    header: Trains a model, tests its best checkpoint, and writes a run directory. resume=DIRECTORY continues a run or sweep.
