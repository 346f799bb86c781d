# @package _global_
# python train.py experiment=defmod_en preset=mickus_4_2 model.source_vectors=glove.840B.300d.txt
# The model of Mickus (2022) 4.2.2, for a GPU. Without context: model.marking=none model.backbone.encoder_layers=1
datamodule:
  require_example: true
  batch_tokens: 8192
model:
  prefix: false
  source_vectors: ???
  vocabulary_size: 32000
  max_example_tokens: 128
  label_smoothing: 0.1
  init: glorot
  backbone:
    d_model: 300
    encoder_layers: 6
    decoder_layers: 6
    encoder_attention_heads: 6
    encoder_ffn_dim: 2048  # not stated in the thesis; OpenNMT's default
    dropout: 0.4
  generation:
    beams: 4
    length_penalty: 1.0
  optimization:
    schedule: noam
    lr: 2.582e-3  # Noam's factor 2 / sqrt(300 * 2000)
    warmup_steps: 2000
    betas: [0.99, 0.998]
    weight_decay: 0.0
trainer:
  max_epochs: -1
  max_steps: 120000
  val_check_interval: 1000
  check_val_every_n_epoch: null
