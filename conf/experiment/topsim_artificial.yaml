# @package _global_
defaults:
  - override /data: artificial
  - override /study: topsim_artificial

name: topsim_artificial
description: Topographic similarity of generated languages
