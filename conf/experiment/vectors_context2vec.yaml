# @package _global_
defaults:
  - /trainer/parts@trainer: streamed
  - override /data: gutenberg
  - override /datamodule: sentences
  - override /model: context2vec

name: vectors_context2vec
description: context2vec on running text
text_reader: running_text.read_running_text
most_rows: null
trainer:
  max_steps: 3000
