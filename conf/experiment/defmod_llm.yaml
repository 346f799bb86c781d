# @package _global_
defaults:
  - defmod_pretrained
  - override /model: definitions_llm
  - _self_

name: defmod_llm
description: Definition modeling on WordNet by a decoder-only language model with LoRA
datamodule:
  batch_tokens: 1024
