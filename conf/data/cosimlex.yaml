# Graded word similarity in context. data.language is en, fi, hr or sl.
_target_: lexsem.corpora.corpus.Corpus
reader:
  _target_: lexsem.corpora.similarity.cosimlex.read_cosimlex
  _partial_: true
  language: ${..language}
dataset: cosimlex
path: null
language: en
