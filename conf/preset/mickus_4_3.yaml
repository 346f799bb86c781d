# @package _global_
# python train.py experiment=defmod_fr preset=mickus_4_3 model.source_vectors=cc.fr.300.bin
# The model of Mickus (2022) 4.3.2, for a GPU. Settings that it does not state are those of 4.2.2.
defaults:
  - mickus_4_2
  - _self_

datamodule:
  fractions: [0.8, 0.1, 0.1]
model:
  prefix: true
  label_smoothing: 0.15
  backbone:
    encoder_layers: 12
    decoder_layers: 12
  generation:
    length_penalty: 1.0
  optimization:
    lr: 5.774e-4  # Noam's factor 1 / sqrt(300 * 10000)
    warmup_steps: 10000
