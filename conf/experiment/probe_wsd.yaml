# @package _global_
defaults:
  - probe
  - override /data: semcor
  - _self_

name: probe_wsd
description: Probes for word senses in each sum of terms, on a sample of SemCor
datamodule:
  views: auto
  by_lemma: true
  sentences: 8000  # of 37,000; null for all
  batch_size: 512
model:
  hidden: 64
  dropout: 0.3
  optimization:
    lr: 5e-3
trainer:
  max_epochs: 5
