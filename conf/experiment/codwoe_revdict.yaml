# @package _global_
defaults:
  - override /data: codwoe
  - override /datamodule: gloss_vectors
  - override /model: reverse_transformer

name: codwoe_revdict
description: CoDWoE's reverse dictionary track, on the trial data or data.path=RELEASE
track: revdict
datamodule:
  vectors: sgns
trainer:
  max_epochs: ${epochs}
evaluation:
  submission: true
