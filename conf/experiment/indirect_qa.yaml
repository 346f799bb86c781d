# @package _global_
defaults:
  - override /data: indirect-qa
  - override /encoder: transformer
  - override /datamodule: records
  - override /study: indirect_qa

name: indirect_qa
description: Inferring yes or no from an answer's adjective
