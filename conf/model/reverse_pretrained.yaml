# @package _global_
# A reverse dictionary on a pretrained encoder. The sizes and dropout rates of reverse_transformer do not apply.
defaults:
  - reverse_transformer
  - _self_

epochs: 1
model:
  gloss_encoder: ${default_sentence_encoder:}  # a MiniLM for data.language; or a Hub name, a directory or a checkpoint
  frozen_layers: 0  # freezes the embeddings and this many layers; null trains all weights
  optimization:
    lr: 2e-4
    warmup_steps: 50
    weight_decay: 0.01
