# @package _global_
defaults:
  - override /data: gutenberg
  - override /encoder: transformer
  - override /datamodule: records
  - override /study: substitution

name: substitution
description: Which of two words a model prefers in blanked contexts
text_reader: running_text.read_running_text
most_rows: null
