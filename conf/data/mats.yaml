# BATS translated. data.language is de, es, fr, it, nl or zh.
_target_: lexsem.corpora.corpus.Corpus
reader:
  _target_: lexsem.corpora.similarity.bats.read_mats
  _partial_: true
  language: ${..language}
dataset: mats
path: null
language: fr
