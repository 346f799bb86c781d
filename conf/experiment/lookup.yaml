# @package _global_
# python evaluate.py experiment=lookup ckpt=RUN/checkpoints/best.ckpt
defaults:
  - override /data: noraset

name: lookup
description: A reverse dictionary on GCIDE's glosses, compared with BM25 and MiniLM
ckpt: ???
studies_checkpoint: true
source: gcide
datamodule:
  _target_: lexsem.studies.lookup.Descriptions
  split: ${evaluation.split}
study:
  _target_: lexsem.studies.lookup.evaluate_lookup
  sentence_encoder: ${default_sentence_encoder:}  # a MiniLM for data.language; null skips this baseline
evaluation:
  split: test  # validation while choosing settings
