# data=noraset data.path=DIRECTORY, with train.txt, valid.txt and test.txt. The catalog has only the last two.
_target_: lexsem.corpora.corpus.Corpus
reader:
  _target_: lexsem.corpora.dictionaries.noraset.read_noraset
  _partial_: true
dataset: noraset
path: null
language: en
encoding: utf-8
source: ${oc.select:source,null}  # gcide or wordnet; null for both
