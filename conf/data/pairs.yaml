# data=pairs data.path=FILE: a table of labelled pairs. To map a header: data.columns.label=score
_target_: lexsem.corpora.corpus.Corpus
reader:
  _target_: lexsem.corpora.usages.read_pairs
  _partial_: true
path: ???
language: null
encoding: utf-8
whole: ${oc.select:whole_texts,false}  # whether the texts are words or sentences without a marked target
columns:
  text1: null
  text2: null
  start1: null
  start2: null
  end1: null
  end2: null
  offsets1: null
  offsets2: null
  index1: null
  index2: null
  word1: null
  word2: null
  lemma1: null
  lemma2: null
  word: null
  lemma: null
  label: null
  id: null
  split: null
  modifier: null
  fold: null
  kind: null
