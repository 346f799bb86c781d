# DEMELO and WILKINSON translated. data.language is el, es or fr.
_target_: lexsem.corpora.corpus.Corpus
reader:
  _target_: lexsem.corpora.adjectives.scales.read_multi_scale
  _partial_: true
  language: ${..language}
dataset: multi-scale
path: null
language: fr
