# @package _global_
defaults:
  - override /data: sts
  - override /encoder: transformer
  - override /study: similarity

name: sentence_similarity
description: Sentences encoded separately and as one input, on STS or data=sick
whole_texts: true
scope: sentence
study:
  last_layers: 1
  also_together: true
