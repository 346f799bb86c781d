# @package _global_
defaults:
  - override /data: europarl
  - override /encoder: transformer
  - override /datamodule: sample
  - override /study: concentration

name: concentration
description: Norms, distances and cosines by number of dimensions
text_reader: running_text.read_running_text
most_rows: null
