# @package _global_
defaults:
  - override /data: gutenberg
  - override /encoder: transformer
  - override /datamodule: sample
  - override /study: segment_bias

name: segment_bias
description: First against second sentences of an input
text_reader: running_text.read_running_text
most_rows: null
datamodule:
  sentences: 6000
  paired: true
