# Entailment when an adjective is added to a noun.
_target_: lexsem.corpora.corpus.Corpus
reader:
  _target_: lexsem.corpora.adjectives.addone.read_addone
  _partial_: true
dataset: addone
path: null
language: en
