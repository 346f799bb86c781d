# Word similarity.
_target_: lexsem.corpora.corpus.Corpus
reader:
  _target_: lexsem.corpora.similarity.simlex.read_simlex
  _partial_: true
dataset: simlex-999
path: null
language: en
