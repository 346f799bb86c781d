# @package _global_
# A head on a pretrained encoder.
model:
  _target_: lexsem.models.pairs.config.PairModuleConfig
  name: ${default_encoder:}  # a BERT for data.language; or a name on the Hub, a directory, or a fine-tuned checkpoint
  head: cosdist  # cosdist, classif, symmetric, cls or tok
  tokens: adjective  # what tok sets beside the bare noun: adjective, noun, or their sum
  margin: 0.0  # of cosdist
  dropout: 0.1  # before a classifier; the encoder keeps its own
  together: true  # both sentences in one input
  both_orders: false  # also read each pair swapped, and average
  mark: null  # written on both sides of each target, as in "*"
  max_tokens: 128
  frozen_layers: null  # the embeddings and this many layers stay as they are
  optimization:
    _target_: lexsem.models.config.OptimizationConfig
    lr: 5e-5
    schedule: cosine
    warmup_steps: 30
    betas: [0.9, 0.999]
    weight_decay: 0.01

monitor:
  metric: validation/${evaluation.score}
  mode: max

evaluation:
  _target_: lexsem.evaluation.pairs.PairEvaluator
  split: test  # validation while choosing settings
  score: accuracy  # or f1
