# Word relatedness.
_target_: lexsem.corpora.corpus.Corpus
reader:
  _target_: lexsem.corpora.similarity.men.read_men
  _partial_: true
dataset: men
path: null
language: en
