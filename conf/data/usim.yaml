# Usage similarity ratings.
_target_: lexsem.corpora.corpus.Corpus
reader:
  _target_: lexsem.corpora.similarity.usim.read_usim
  _partial_: true
dataset: usim
path: null
language: en
