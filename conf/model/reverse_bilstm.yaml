# @package _global_
# A reverse dictionary on a BiLSTM, trained from scratch.
defaults:
  - reverse_transformer
  - _self_

model:
  gloss_encoder: bilstm
