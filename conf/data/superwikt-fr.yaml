# Noun senses of the French Wiktionary.
_target_: lexsem.corpora.corpus.Corpus
reader:
  _target_: lexsem.corpora.dictionaries.superwikt.read_superwikt
  _partial_: true
dataset: superwikt-fr
path: null
language: fr
