# Whether an adjective is a prototypical property of a noun, in five folds.
_target_: lexsem.corpora.corpus.Corpus
reader:
  _target_: lexsem.corpora.adjectives.prototypicality.read_prototypicality
  _partial_: true
dataset: noun-properties
path: null
language: en
