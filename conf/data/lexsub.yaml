# Substitutes for 201 words, in ten sentences each.
_target_: lexsem.corpora.corpus.Corpus
reader:
  _target_: lexsem.corpora.substitutes.lexsub.read_lexsub
  _partial_: true
dataset: lexsub
path: null
language: en
