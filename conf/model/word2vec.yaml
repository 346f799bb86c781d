# @package _global_
lightning: false  # gensim trains the model, so the trainer and callbacks settings do not apply
model:
  _target_: lexsem.models.vectors.word2vec.train_word2vec
  architecture: skipgram  # or cbow
  dimension: 256
  lowercase: true
  workers: null  # null uses all cores; only 1 gives reproducible vectors
  # Keyword arguments of gensim. Prefix any other with +, as in +model.ns_exponent=0.5.
  window: 5
  negative: 5
  min_count: 5
  sample: 1e-3
  alpha: 0.025
  epochs: 10

monitor:
  metric: validation/accuracy
  mode: max

evaluation:
  _target_: lexsem.evaluation.word2vec.Word2VecEvaluator
  split: test  # use validation while tuning settings
