# @package _global_
defaults:
  - override /data: codwoe
  - override /datamodule: gloss_vectors
  - override /model: vector_definitions

name: codwoe_defmod
description: CoDWoE's definition modeling track, on the trial data or data.path=RELEASE
track: defmod
datamodule:
  vectors: sgns
trainer:
  max_epochs: 6
evaluation:
  mover_model: distilbert/distilbert-base-multilingual-cased
  submission: true
