# @package _global_
defaults:
  - override /data: usim
  - override /encoder: transformer
  - override /study: similarity

name: usim
description: Graded similarity of two usages of a word
