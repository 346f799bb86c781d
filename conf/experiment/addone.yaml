# @package _global_
defaults:
  - wic_cosdist
  - override /data: addone
  - _self_

name: addone
description: Fine-tuning on whether a noun entails the noun with an adjective
model:
  head: cls
  optimization:
    lr: 3e-5
evaluation:
  score: f1
