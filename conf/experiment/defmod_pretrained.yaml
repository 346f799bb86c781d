# @package _global_
defaults:
  - defmod_en
  - override /model: definitions_pretrained
  - _self_

name: defmod_pretrained
description: Definition modeling on WordNet by Flan-T5 with LoRA
datamodule:
  most_held_out: 1000
  batch_tokens: 768
trainer:
  max_steps: 400
  max_epochs: -1
callbacks:
  progress_bar:
    refresh_rate: 1
