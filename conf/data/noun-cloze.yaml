# Cloze queries for the properties of 509 nouns, and for quantifiers.
_target_: lexsem.corpora.corpus.Corpus
reader:
  _target_: lexsem.corpora.adjectives.cloze.read_noun_cloze
  _partial_: true
dataset: noun-properties
path: null
language: en
