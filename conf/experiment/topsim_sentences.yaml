# @package _global_
defaults:
  - override /data: gutenberg
  - override /encoder: transformer
  - override /datamodule: records
  - override /study: topsim_sentences

name: topsim_sentences
description: Distances between sentences against those between their vectors
text_reader: running_text.read_running_text
most_rows: null
scope: sentence
encoder:
  name: ${default_sentence_encoder:}  # a MiniLM for data.language
