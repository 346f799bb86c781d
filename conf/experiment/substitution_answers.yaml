# @package _global_
# python evaluate.py experiment=substitution_answers data.path=FILE
defaults:
  - override /data: answers
  - override /encoder: transformer
  - override /datamodule: records
  - override /study: substitution_answers

name: substitution_answers
description: Models' word choices compared with human answers
