# @package _global_
defaults:
  - probe
  - override /data: europarl
  - _self_

name: probe_mlm
description: Masked tokens from each sum of terms, by the model's output layer and a learned one
text_reader: running_text.read_running_text
most_rows: null
datamodule:
  views: auto
  sentences: 3000  # of 20,000; null for all
  masking: 0.15
  batch_size: 512
model:
  control: shuffled  # most tokens are the mask, and would all get the same label
trainer:
  max_epochs: 4
  precision: null
