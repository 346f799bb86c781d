# data=transformations data.path=FILE: a table of sentences, their transformations, and the kind of each.
_target_: lexsem.corpora.corpus.Corpus
reader:
  _target_: lexsem.corpora.similarity.transformations.read_transformations
  _partial_: true
path: ???
language: null
encoding: utf-8
columns: {text1: null, text2: null, kind: null, id: null}
