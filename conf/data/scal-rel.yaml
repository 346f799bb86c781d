# Scalar and relational adjectives.
_target_: lexsem.corpora.corpus.Corpus
reader:
  _target_: lexsem.corpora.adjectives.scal_rel.read_scal_rel
  _partial_: true
dataset: scal-rel
path: null
language: en
