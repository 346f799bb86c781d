# @package _global_
defaults:
  - override /data: mono-poly
  - override /encoder: transformer
  - override /datamodule: records
  - override /study: polysemy

name: polysemy
description: Self-similarity of words with one sense and with several
