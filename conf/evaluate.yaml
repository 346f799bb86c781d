# python evaluate.py ckpt=RUN/checkpoints/best.ckpt
# python evaluate.py experiment=NAME
defaults:
  - common
  - _self_
  - data: null
  - pairing: null
  - encoder: null
  - datamodule: null
  - study: null
  - trainer: null  # with ckpt only, which reads accelerator, devices and num_nodes
  - logger: wandb
  - experiment: null
  - launcher: null
  - override hydra/job_logging: none

name: evaluate
ckpt: null

hydra:
  help:
    header: Runs a study on an encoder. With ckpt=FILE in place of an experiment, tests a trained model again.
