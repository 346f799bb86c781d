# @package _global_
defaults:
  - override /data: men
  - override /encoder: transformer
  - override /study: similarity

name: word_similarity
description: Words out of context, on MEN or data=simlex
whole_texts: true
study:
  last_layers: null
