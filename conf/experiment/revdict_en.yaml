# @package _global_
defaults:
  - override /data: wordnet
  - override /encoder: transformer
  - override /datamodule: gloss_vectors
  - override /model: reverse_pretrained

name: revdict_en
description: A reverse dictionary from WordNet's glosses to GoogleNews vectors
language: en
encoder:  # of the targets
  name: ${default_word_vectors:}  # word2vec-sample for English, otherwise multilingual MiniLM
datamodule:
  encoders:
    target: ${encoder}
  fractions: [0.9, 0.05, 0.05]
trainer:
  max_epochs: ${epochs}
callbacks:
  lookup_index:
    _target_: lexsem.callbacks.lookup_index.LookupIndex
    dirpath: null
