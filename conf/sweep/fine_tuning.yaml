# @package _global_
# python train.py -m experiment=wic_cosdist sweep=fine_tuning
# The settings that Garí Soler (2021) tunes in 6.4.4
defaults:
  - base

hydra:
  sweeper:
    n_trials: 30
    params:
      model.head: choice(classif, cosdist)
      model.optimization.lr: choice(5e-5, 1e-6, 1e-7)
      model.dropout: choice(0.1, 0.2)
      trainer.max_epochs: int(interval(1, 15))
