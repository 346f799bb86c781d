# @package _global_
# python train.py experiment=NAME debug=quick: a few steps on a few items, to check a configuration.
datamodule:
  limit: 64
trainer:
  max_steps: 4
logger:
  mode: disabled
