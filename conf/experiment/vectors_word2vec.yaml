# @package _global_
defaults:
  - override /data: gutenberg
  - override /datamodule: text_and_analogies
  - override /model: word2vec

name: vectors_word2vec
description: word2vec on running text
text_reader: running_text.read_running_text
most_rows: null
