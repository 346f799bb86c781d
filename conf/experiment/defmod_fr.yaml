# @package _global_
defaults:
  - override /data: littre
  - override /datamodule: definitions
  - override /model: definitions

name: defmod_fr
description: Definition modeling on Littré's French dictionary
language: fr
datamodule:
  fractions: [0.9, 0.05, 0.05]
  batch_tokens: 1536
trainer:
  max_steps: 9000
