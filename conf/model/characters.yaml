# @package _global_
model:
  _target_: lexsem.models.vectors.config.CharacterModuleConfig
  dimension: 256
  embedding: 64
  optimization:
    _target_: lexsem.models.config.OptimizationConfig
    lr: 5e-3
    schedule: cosine
    warmup_steps: 100
    betas: [0.9, 0.98]
    weight_decay: 0.0

monitor:
  metric: validation/accuracy
  mode: max

evaluation:
  _target_: lexsem.evaluation.characters.CharacterEvaluator
  split: test  # use validation while tuning settings
