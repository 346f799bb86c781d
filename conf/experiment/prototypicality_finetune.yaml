# @package _global_
defaults:
  - wic_cosdist
  - override /data: prototypicality
  - _self_

name: prototypicality_finetune
description: Fine-tuning on whether a property is typical of a noun, in five folds
model:
  head: cls
trainer:
  max_epochs: 1
  val_check_interval: 1.0
callbacks:
  last:
    save_weights_only: true
cross_validation:
  _target_: lexsem.evaluation.pairs.score_prediction_rows
  score: ${evaluation.score}
