# @package _global_
# python train.py -m experiment=codwoe_defmod sweep=definitions
# The settings that Mickus (2022) tunes in 4.4.2, for any definition model trained from scratch
defaults:
  - base

hydra:
  sweeper:
    n_trials: 100
    params:
      model.optimization.lr: tag(log, interval(1e-5, 1e-2))
      model.optimization.weight_decay: interval(0.0, 0.5)
      model.optimization.betas.0: interval(0.8, 0.95)
      model.optimization.betas.1: interval(0.95, 0.999)
      model.optimization.warmup_steps: tag(log, int(interval(10, 1000)))
      datamodule.batch_tokens: choice(512, 1024, 2048, 4096)
      model.label_smoothing: interval(0.0, 0.3)
      model.backbone.dropout: interval(0.0, 0.5)
      model.backbone.decoder_attention_heads: choice(1, 2, 4, 8)
      model.backbone.decoder_layers: int(interval(1, 6))
