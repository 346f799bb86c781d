# @package _global_
defaults:
  - wic_cosdist
  - override /data: coinco-usim
  - override /pairing: overlap
  - _self_

name: coinco_usim_cosdist
description: Fine-tuning on Usim's ratings and the overlap of CoInCo's substitutes
datamodule:
  fractions: [0.92, 0.04, 0.04]
  batch_tokens: 1536
model:
  optimization:
    lr: 2e-5
trainer:
  max_epochs: 1
