# @package _global_
defaults:
  - override /data: gutenberg
  - override /encoder: transformer
  - override /datamodule: sample
  - override /study: type_cohesion

name: type_cohesion
description: Whether the tokens of a word form a cluster
text_reader: running_text.read_running_text
most_rows: null
datamodule:
  sentences: 6000
  paired: true
