# CoInCo's content words, with their substitutes.
_target_: lexsem.corpora.corpus.Corpus
reader:
  _target_: lexsem.corpora.substitutes.coinco.read_coinco
  _partial_: true
dataset: coinco
path: null
language: en
