# Word-in-context pairs. data.language is en, ar, fr, ru, zh, or the cross-lingual en-ar, en-fr, en-ru, en-zh.
_target_: lexsem.corpora.corpus.Corpus
reader:
  _target_: lexsem.corpora.similarity.mcl_wic.read_mcl_wic
  _partial_: true
  language: ${..language}
dataset: mcl-wic
path: null
language: en
