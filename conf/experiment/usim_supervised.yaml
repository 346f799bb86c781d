# @package _global_
defaults:
  - override /data: usim
  - override /encoder: transformer
  - override /datamodule: records
  - override /study: usim_supervised

name: usim_supervised
description: Usage similarity from cosines and substitutes, on Usim or data=wic
