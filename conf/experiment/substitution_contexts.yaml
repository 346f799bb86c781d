# @package _global_
defaults:
  - override /data: gutenberg
  - override /encoder: transformer
  - override /datamodule: records
  - override /study: substitution_contexts

name: substitution_contexts
description: The contexts that most help or mislead for a pair of words
text_reader: running_text.read_running_text
most_rows: null
