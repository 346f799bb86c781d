# @package _global_
defaults:
  - override /data: wic
  - override /encoder: transformer
  - override /datamodule: records
  - override /study: wic_prototypes

name: wic_prototypes
description: WiC with the centroids of clusterable words
