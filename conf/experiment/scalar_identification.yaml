# @package _global_
defaults:
  - override /data: scal-rel
  - override /encoder: transformer
  - override /datamodule: records
  - override /study: scalar_identification

name: scalar_identification
description: Classifying adjectives as scalar or relational
