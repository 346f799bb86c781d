# @package _global_
defaults:
  - override /data: scalar-adjectives
  - override /encoder: transformer
  - override /datamodule: records
  - override /study: scalar_ranking

name: scalar_ranking
description: Ordering adjectives by intensity, in English or data=multi-scale
language: en
