# @package _global_
defaults:
  - defmod_en
  - override /model: definitions_endpoint
  - _self_

name: defmod_endpoint
description: Definition modeling on WordNet by a model on an OpenAI-compatible server
datamodule:
  most_held_out: 1000
