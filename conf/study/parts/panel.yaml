_target_: lexsem.studies.preference.scorers.ScorerConfig
others: []  # additional models to score; each is a valid encoder.name
trained:  # baselines that are trained on the study's text; set one to null to skip it
  cbow:
    _target_: lexsem.models.vectors.word2vec.train_word2vec
    _partial_: true
    architecture: cbow
    dimension: 100
    epochs: 10
    workers: 1  # makes the vectors, and the pairs selected from them, reproducible
  skipgram:
    _target_: lexsem.models.vectors.word2vec.train_word2vec
    _partial_: true
    architecture: skipgram
    dimension: 100
    epochs: 10
    workers: 1
