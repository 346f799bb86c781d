# Littré's French dictionary.
_target_: lexsem.corpora.corpus.Corpus
reader:
  _target_: lexsem.corpora.dictionaries.littre.read_littre
  _partial_: true
dataset: littre
path: null
language: fr
