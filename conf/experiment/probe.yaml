# @package _global_
# python train.py experiment=probe data.path=FILE
defaults:
  - /trainer/parts@trainer: probes
  - override /data: usages
  - override /encoder: transformer
  - override /datamodule: probes
  - override /model: probes

name: probe
description: Probes for each layer, on your own table of usages and labels
datamodule:
  views: layers
