# @package _global_
# python evaluate.py experiment=drafts ckpt=RUN/checkpoints/best.ckpt
defaults:
  - override /data: littre

name: drafts
description: Whether three citations beat one, and whether confident drafts beat the rest
ckpt: ???
studies_checkpoint: true
datamodule:
  _target_: lexsem.splits.definitions.DefinitionSplitConfig
  fractions: [0.9, 0.05, 0.05]  # with split_seed, those of the checkpoint's training run; these are defmod_fr's
  split_seed: 0
  examples_per_sense: 3  # the number of citations that are pooled; senses with fewer are dropped
  require_example: true
study:
  _target_: lexsem.studies.drafts.evaluate_drafts
  split: ${evaluation.split}
  citation_count: ${datamodule.examples_per_sense}
  max_senses: null  # the size of a random sample; null tests all senses
  judge: sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2  # null skips BERTScore and the round trip
evaluation:
  split: test  # validation while choosing settings
