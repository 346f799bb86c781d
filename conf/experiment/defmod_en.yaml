# @package _global_
defaults:
  - defmod_fr
  - override /data: wordnet
  - _self_

name: defmod_en
description: Definition modeling on WordNet and its examples
language: en
datamodule:
  fractions: [0.94, 0.03, 0.03]
