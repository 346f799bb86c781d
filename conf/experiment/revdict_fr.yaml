# @package _global_
defaults:
  - revdict_en
  - override /data: littre
  - override /model: reverse_transformer
  - _self_

name: revdict_fr
description: A reverse dictionary from Littré's glosses to multilingual MiniLM's vectors
language: fr
epochs: 3
encoder:
  name: sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2
