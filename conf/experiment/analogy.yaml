# @package _global_
defaults:
  - override /data: bats
  - override /encoder: transformer
  - override /study: analogy

name: analogy
description: Word analogies, on BATS, data=mats or data=analogy-fr
