# data=usages data.path=FILE: a table of usages, with their labels or substitutes.
_target_: lexsem.corpora.corpus.Corpus
reader:
  _target_: lexsem.corpora.usages.read_usages
  _partial_: true
path: ???
language: null
encoding: utf-8
columns:
  text: null
  start: null
  end: null
  offsets: null
  index: null
  word: null
  lemma: null
  pos: null
  substitutes: null
  label: null
  split: null
  id: null
  group: null
