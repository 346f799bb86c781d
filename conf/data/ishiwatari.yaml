# data=ishiwatari data.path=DIRECTORY: a local copy of Ishiwatari's WordNet, Oxford, Wikipedia or Urban data set.
_target_: lexsem.corpora.corpus.Corpus
reader:
  _target_: lexsem.corpora.dictionaries.split_directory.read_split_directory
  _partial_: true
path: ???
language: en
encoding: utf-8
