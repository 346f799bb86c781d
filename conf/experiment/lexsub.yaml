# @package _global_
defaults:
  - override /data: lexsub
  - override /encoder: transformer
  - override /datamodule: records
  - override /study: lexsub

name: lexsub
description: Ranking and proposing substitutes, on SemEval-2007 or data=coinco
