# @package _global_
# python train.py experiment=revdict_en model=reverse_transformer preset=mickus_4_4
# CoDWoE's baseline (Mickus 2022, 4.4.2), which regresses on the raw vectors. The thesis tuned the layer sizes.
epochs: 100
model:
  gloss_encoder: transformer
  vocabulary_size: 15000
  layers: 4
  dropout: 0.1
  token_dropout: 0.0
  standardize: false
  losses: {mse: 1.0, cosine: 0.0, contrastive: 0.0}
  optimization:
    lr: 1e-4
callbacks:
  early_stopping:
    patience: 5
