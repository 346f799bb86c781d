# @package _global_
model:
  _target_: lexsem.models.vectors.config.Context2VecModuleConfig
  dimension: 256
  negative: 10
  min_count: 5
  most_words: 100000  # the maximum vocabulary size
  dropout: 0.0
  optimization:
    _target_: lexsem.models.config.OptimizationConfig
    lr: 4e-3
    schedule: cosine
    warmup_steps: 100
    betas: [0.9, 0.98]
    weight_decay: 0.01

monitor:
  metric: validation/loss
  mode: min

evaluation:
  _target_: lexsem.evaluation.context2vec.Context2VecEvaluator
  split: test  # use validation while tuning settings
