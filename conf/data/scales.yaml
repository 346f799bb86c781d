# data=scales data.path=FILE: a table of scales, as in warm < hot = boiling.
_target_: lexsem.corpora.corpus.Corpus
reader:
  _target_: lexsem.corpora.adjectives.scales.read_scale_table
  _partial_: true
path: ???
language: ${oc.select:language,null}
encoding: utf-8
columns: {scale: null, set: null, text: null, id: null}
