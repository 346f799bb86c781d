# WiC 1.0.
_target_: lexsem.corpora.corpus.Corpus
reader:
  _target_: lexsem.corpora.similarity.wic.read_wic
  _partial_: true
dataset: wic
path: null
language: en
