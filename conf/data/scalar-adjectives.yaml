# English adjective scales: DEMELO, CROWD and WILKINSON.
_target_: lexsem.corpora.corpus.Corpus
reader:
  _target_: lexsem.corpora.adjectives.scales.read_scales
  _partial_: true
dataset: scalar-adjectives
path: null
language: en
sentences: ukwac  # or ukwac-random or flickr
