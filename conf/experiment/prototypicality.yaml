# @package _global_
defaults:
  - override /data: prototypicality
  - override /encoder: transformer
  - override /study: prototypicality

name: prototypicality
description: Typical properties of nouns, from frozen vectors
