# @package _global_
defaults:
  - override /data: europarl
  - override /encoder: transformer
  - override /datamodule: sample
  - override /study: decomposition

name: decomposition
description: Each term's contribution by layer, and how linear the feed-forward modules are
text_reader: running_text.read_running_text
most_rows: null
