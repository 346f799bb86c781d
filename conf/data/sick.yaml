# Sentence relatedness.
_target_: lexsem.corpora.corpus.Corpus
reader:
  _target_: lexsem.corpora.similarity.sick.read_sick
  _partial_: true
dataset: sick
path: null
language: en
