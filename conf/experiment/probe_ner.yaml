# @package _global_
defaults:
  - probe
  - override /data: wnut16
  - _self_

name: probe_ner
description: Probes for named entities in each sum of terms, on WNUT 2016 or data=conll
datamodule:
  views: auto
evaluation:
  score: f1
