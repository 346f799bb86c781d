# @package _global_
# python train.py -m experiment=probe_ner sweep=probes
# The settings that Mickus (2022) tunes in 6.4
defaults:
  - base

hydra:
  sweeper:
    n_trials: 50
    params:
      model.optimization.lr: tag(log, interval(1e-5, 1e-2))
      model.optimization.weight_decay: interval(0.0, 0.5)
      model.optimization.betas.0: interval(0.8, 0.95)
      model.optimization.betas.1: interval(0.95, 0.999)
      model.dropout: interval(0.0, 0.5)
