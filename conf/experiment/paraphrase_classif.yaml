# @package _global_
defaults:
  - wic_classif
  - override /data: turku-paraphrase
  - override /pairing: paraphrases
  - _self_

name: paraphrase_classif
description: Fine-tuning on the words that Finnish paraphrases share
whole_texts: true
model:
  name: google-bert/bert-base-multilingual-cased
