# @package _global_
defaults:
  - override /data: cosimlex
  - override /encoder: transformer
  - override /study: cosimlex

name: cosimlex
description: Similarity of two words as their context changes, in four languages
