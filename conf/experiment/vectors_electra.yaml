# @package _global_
defaults:
  - /trainer/parts@trainer: streamed
  - override /data: gutenberg
  - override /datamodule: sentences
  - override /model: electra

name: vectors_electra
description: A small ELECTRA on running text
text_reader: running_text.read_running_text
most_rows: null
trainer:
  max_steps: 4000
