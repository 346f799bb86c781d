# French definitions from OmegaWiki, without examples.
_target_: lexsem.corpora.corpus.Corpus
reader:
  _target_: lexsem.corpora.dictionaries.kabiri.read_kabiri
  _partial_: true
dataset: kabiri-fr
path: null
language: fr
encoding: utf-8
