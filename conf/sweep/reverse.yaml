# @package _global_
# python train.py -m experiment=codwoe_revdict model=reverse_transformer sweep=reverse
# The settings that Mickus (2022) tunes in 4.4.2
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
      model.dropout: interval(0.0, 0.5)
      model.heads: choice(1, 2, 4, 8)
      model.layers: int(interval(1, 6))
