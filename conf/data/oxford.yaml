# Oxford's English definitions with examples. The catalog has only the validation and test splits.
_target_: lexsem.corpora.corpus.Corpus
reader:
  _target_: lexsem.corpora.dictionaries.split_directory.read_split_directory
  _partial_: true
dataset: oxford
path: null
language: en
encoding: utf-8
