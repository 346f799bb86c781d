# @package _global_
defaults:
  - override /data: wic
  - override /encoder: transformer
  - override /study: wic

name: wic
description: Same sense or not, on WiC or data=mcl-wic
