# @package _global_
# python evaluate.py experiment=senses ckpt=DEFINER
defaults:
  - override /data: dwug-en
  - override /encoder: transformer
  - override /datamodule: records
  - override /study: senses

name: senses
description: "A word's senses, named, and their change: on DWUG or your own text"
studies_checkpoint: true
text_reader: running_text.read_running_text
most_rows: null
