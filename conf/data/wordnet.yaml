# WordNet 3.0 with its examples.
_target_: lexsem.corpora.corpus.Corpus
reader:
  _target_: lexsem.corpora.dictionaries.wordnet.read_wordnet
  _partial_: true
dataset: wordnet
path: null
language: en
