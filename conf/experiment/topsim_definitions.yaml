# @package _global_
defaults:
  - override /data: mf-correl
  - override /encoder: transformer
  - override /datamodule: records
  - override /study: topsim_definitions

name: topsim_definitions
description: Distances between glosses against those between their words
language: en
encoder:
  name: ${default_word_vectors:}  # word2vec-sample, or multilingual MiniLM if data.language is not en
