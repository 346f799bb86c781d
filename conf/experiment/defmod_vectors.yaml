# @package _global_
# python train.py -m experiment=defmod_vectors datamodule.vectors=sgns,random
defaults:
  - override /data: wordnet
  - override /datamodule: gloss_vectors
  - override /model: vector_definitions

name: defmod_vectors
description: Which vectors give better definitions? One job for each, on the same senses
language: en
track: defmod
datamodule:
  vectors: sgns
  encoders:  # add one as in +datamodule.encoders.char=RUN/checkpoints/best.ckpt; set one to null to omit it
    sgns: ${default_word_vectors:}  # word2vec-sample for English, otherwise multilingual MiniLM
    random: random
  in_context: true
  fractions: [0.9, 0.05, 0.05]
trainer:
  max_epochs: 3
