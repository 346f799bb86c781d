# @package _global_
defaults:
  - override /data: wordnet

name: codwoe_build
description: Write a dictionary and its vectors in CoDWoE's format
language: en
datamodule:
  _target_: lexsem.splits.gloss_vectors.GlossVectorSplitConfig
  encoders:  # add one as in +datamodule.encoders.char=RUN/checkpoints/best.ckpt
    sgns: ${default_word_vectors:}  # word2vec-sample for English, otherwise multilingual MiniLM
  layer: -1
  in_context: true
  fractions: [0.8, 0.1, 0.1]
  split_seed: 0  # selects the splits, which seed does not change
  shared_glosses: false  # true keeps training items that have a validation or test word's gloss
  limit: null
study:
  _target_: lexsem.studies.codwoe_release.write_release
