# @package _global_
defaults:
  - override /data: noun-cloze
  - override /encoder: transformer
  - override /study: noun_cloze

name: noun_cloze
description: Which properties and quantifiers a masked language model gives nouns
encoder:
  precision: 32  # bf16 would reorder predictions with similar scores
