# Pools of ten usages. data.language is en, es or fr.
_target_: lexsem.corpora.corpus.Corpus
reader:
  _target_: lexsem.corpora.tagged.mono_poly.read_mono_poly
  _partial_: true
  language: ${..language}
dataset: mono-poly
path: null
language: en
