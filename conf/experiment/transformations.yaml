# @package _global_
defaults:
  - override /data: sick
  - override /encoder: transformer
  - override /datamodule: records
  - override /study: transformations

name: transformations
description: How much rewording changes the vectors of a sentence's words, on SICK or data=transformations
