# @package _global_
defaults:
  - wic_cosdist
  - _self_

name: wic_classif
description: Fine-tuning on WiC, with a classifier on the two targets
model:
  head: classif
