# @package _global_
defaults:
  - override /data: oxford
  - override /datamodule: benchmark
  - override /model: definitions_pretrained

name: defmod_oxford
description: Definition modeling on the Oxford benchmark by Flan-T5 with LoRA
language: en
datamodule:
  train_on_validation: 0.95
  require_example: true
  batch_tokens: 768
trainer:
  max_steps: 400
  max_epochs: -1
callbacks:
  progress_bar:
    refresh_rate: 1
