# English analogies.
_target_: lexsem.corpora.corpus.Corpus
reader:
  _target_: lexsem.corpora.similarity.bats.read_bats
  _partial_: true
dataset: bats
path: null
language: en
