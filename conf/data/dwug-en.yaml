# Usage similarity with each annotator's rating. data.path takes any language's DWUG.
_target_: lexsem.corpora.corpus.Corpus
reader:
  _target_: lexsem.corpora.similarity.dwug.read_dwug
  _partial_: true
dataset: dwug-en
path: null
language: en
encoding: utf-8
