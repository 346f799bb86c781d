# @package _global_
defaults:
  - /trainer/parts@trainer: streamed
  - override /data: gutenberg
  - override /datamodule: words
  - override /model: characters

name: vectors_char
description: A character autoencoder on the words of a text
text_reader: running_text.read_running_text
most_rows: null
trainer:
  max_steps: 4000
