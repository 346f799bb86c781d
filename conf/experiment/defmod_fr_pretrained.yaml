# @package _global_
defaults:
  - defmod_fr
  - override /model: definitions_pretrained
  - _self_

name: defmod_fr_pretrained
description: Definition modeling on Littré by Flan-T5 with LoRA
model:
  prompt: '{example} Quelle est la définition de {word} ?'
  related_words: 2
  meaning_encoder: minishlab/potion-multilingual-128M
datamodule:
  most_held_out: 500
  batch_tokens: 768
trainer:
  max_steps: 400
  max_epochs: -1
callbacks:
  progress_bar:
    refresh_rate: 1
