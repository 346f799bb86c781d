# @package _global_
defaults:
  - override /data: wic
  - override /datamodule: pairs
  - override /model: pairs

name: wic_cosdist
description: Fine-tuning on WiC, so that the cosine separates senses
trainer:
  max_epochs: 2
  val_check_interval: 0.5
  log_every_n_steps: 10
callbacks:
  best:
    save_weights_only: true
  progress_bar:
    refresh_rate: 1
