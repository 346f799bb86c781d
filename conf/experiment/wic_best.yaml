# @package _global_
defaults:
  - wic_cosdist
  - override /data: wic-mcl
  - _self_

name: wic_best
description: Fine-tuning RoBERTa on WiC and MCL-WiC, the best recipe on WiC's validation pairs
datamodule:
  batch_tokens: 1536
model:
  name: FacebookAI/roberta-base
  optimization:
    lr: 4e-5
trainer:
  max_epochs: 1
  val_check_interval: 0.25
