# @package _global_
# A reverse dictionary on a small Transformer, trained from scratch.
epochs: 6
model:
  _target_: lexsem.models.reverse.config.ReverseModuleConfig
  gloss_encoder: transformer  # or bilstm
  vocabulary_size: 8000
  width: 256
  layers: 1
  heads: 4
  dropout: 0.0
  token_dropout: 0.1
  max_tokens: 64
  standardize: true
  losses:
    _target_: lexsem.models.reverse.config.LossConfig
    mse: 1.0
    cosine: 0.0
    contrastive: 1.0
    temperature: 0.1
    negatives: 2048
  optimization:
    _target_: lexsem.models.config.OptimizationConfig
    lr: 2e-3
    schedule: cosine
    warmup_steps: 100
    betas: [0.9, 0.98]
    weight_decay: 0.1

monitor:
  metric: validation/rank
  mode: min

evaluation:
  _target_: lexsem.evaluation.reverse.ReverseEvaluator
  split: test  # use validation while tuning settings
  submission: false  # true also writes submission.json in CoDWoE's format
