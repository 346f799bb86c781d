# CoDWoE's trial data in en, es, fr, it or ru. data.path takes one file, or a directory with the full release.
_target_: lexsem.corpora.corpus.Corpus
reader:
  _target_: lexsem.corpora.codwoe.read_codwoe
  _partial_: true
  language: ${..language}
dataset: codwoe-trial
path: null
language: ${oc.select:language,en}
track: ${oc.select:track,revdict}
