# @package _global_
defaults:
  - override /data: usim
  - override /encoder: transformer
  - override /datamodule: records
  - override /study: clusterability

name: clusterability
description: Each word's clusters, on Usim, data=dwug-en or your own text
text_reader: running_text.read_running_text
most_rows: null
