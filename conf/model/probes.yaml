# @package _global_
model:
  _target_: lexsem.models.probes.config.ProbeModuleConfig
  hidden: null  # the number of hidden units of an MLP; null gives a linear probe
  dropout: 0.1
  control: auto  # or word (one random label for each word), or shuffled (one for each token)
  score: ${evaluation.score}
  optimization:
    _target_: lexsem.models.config.OptimizationConfig
    lr: 2e-3
    schedule: cosine
    warmup_steps: 20
    betas: [0.9, 0.98]
    weight_decay: 0.1

monitor:
  metric: validation/score
  mode: max

evaluation:
  _target_: lexsem.evaluation.probes.ProbeEvaluator
  split: test  # use validation while tuning settings
  score: accuracy  # or f1, which is macro-F1
  neighbours: 5  # k of the nearest-neighbour baseline, which needs datamodule.by_lemma; 0 skips it
