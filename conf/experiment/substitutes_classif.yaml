# @package _global_
defaults:
  - wic_classif
  - override /data: coinco
  - override /pairing: substitution
  - _self_

name: substitutes_classif
description: Fine-tuning on whether a substitute fits, has another sense, or is random
model:
  optimization:
    lr: 2e-5
trainer:
  max_epochs: 1
