# Fourteen English books, 1.3 million words.
_target_: lexsem.corpora.corpus.Corpus
reader:
  _target_: lexsem.corpora.running_text.read_gutenberg
  _partial_: true
dataset: gutenberg
path: null
language: en
